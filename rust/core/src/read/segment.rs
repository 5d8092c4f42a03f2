//! Splitting one chunk into tokens.

use super::Material;
use crate::words::{Edition, cut};

/// Calls `token` with each token and whether white space within the chunk comes before it.
#[inline]
pub fn split(material: Material, chunk: &str, mut token: impl FnMut(&str, bool)) {
    match material {
        Material::Whitespace if !chunk.is_ascii() => {
            chunk.split_whitespace().for_each(|word| token(word, true));
        }
        Material::Unicode if !is_plain_word(chunk) => cut(chunk, Edition::CURRENT, &mut token),
        _ => token(chunk, false),
    }
}

/// Letters and digits of Latin or Cyrillic, between which the rules never break.
fn is_plain_word(chunk: &str) -> bool {
    chunk.chars().all(|c| {
        c.is_ascii_alphanumeric() || matches!(c, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ѐ'..='ҁ')
    })
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::corpus::type_of;
    use crate::read::{Document, Layout, build};
    use crate::runtime::Job;

    #[test]
    fn chunks_give_the_tokens_that_the_rule_gives() {
        let alphabet: Vec<_> =
            "a a b Z l 1 9 _ . . , : ; ' \" - @ # + ( ) / é \u{301} я א ’ \u{200D} 🇩 🇪 👍 \
            日 本 カ \u{AD} \u{A0} \u{202F} ² www. .com http:// -il"
                .split(' ')
                .collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut word = || -> String {
            (0..random.random_range(1..9)).map(|_| *alphabet.choose(&mut random).unwrap()).collect()
        };
        let words: Vec<String> = (0..100_000).map(|_| word()).collect();

        let layout =
            Layout { material: Material::Unicode, document: Document::File, wrapped: Some(false) };
        let (corpus, _) = build(layout, 0, &Job::default(), |sink| {
            sink.file("")?;
            sink.record(1, true)?;
            sink.text(&words.join(" "))
        })
        .unwrap();

        let mut tokens =
            corpus.tokens.verified().iter().map(|&token| corpus.types.get(type_of(token)));
        for word in &words {
            let mut expected = Vec::new();
            cut(word, Edition::CURRENT, &mut |token, _| expected.push(token));
            assert_eq!(
                tokens.by_ref().take(expected.len()).collect::<Vec<_>>(),
                expected,
                "{word:?}"
            );
        }
    }
}
