//! Splitting one chunk into tokens.

use icu_segmenter::options::WordBreakInvariantOptions;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::Material;

/// The dictionary segmenter takes quadratic time on a long run, so it sees this many bytes at once.
const STRETCH: usize = 1024;
/// Boundaries this near the end of a stretch may depend on what follows.
const UNSETTLED: usize = 128;

pub struct Segmenter {
    material: Material,
    /// UAX 29, with dictionaries for Chinese, Japanese, Thai, Lao, Khmer and Burmese.
    unicode: WordSegmenterBorrowed<'static>,
}

impl Segmenter {
    pub fn new(material: Material) -> Self {
        Self {
            material,
            unicode: WordSegmenter::new_dictionary(WordBreakInvariantOptions::default()),
        }
    }

    /// Calls `token` with each token and whether white space within the chunk comes before it.
    #[inline]
    pub fn split(&self, chunk: &str, mut token: impl FnMut(&str, bool)) {
        match self.material {
            Material::Whitespace if !chunk.is_ascii() => {
                chunk.split_whitespace().for_each(|word| token(word, true));
            }
            Material::Unicode if !is_plain_word(chunk) => self.split_unicode(chunk, &mut token),
            _ => token(chunk, false),
        }
    }

    fn split_unicode(&self, mut rest: &str, token: &mut dyn FnMut(&str, bool)) {
        let mut stretch = STRETCH;
        while !rest.is_empty() {
            let end =
                (stretch..rest.len()).find(|&at| rest.is_char_boundary(at)).unwrap_or(rest.len());
            let settled = if end == rest.len() { end } else { end - UNSETTLED };
            let mut start = 0;
            for boundary in
                self.unicode.segment_str(&rest[..end]).skip(1).take_while(|&at| at <= settled)
            {
                token(&rest[start..boundary], false);
                start = boundary;
            }
            stretch = if start == 0 { stretch * 2 } else { STRETCH };
            rest = &rest[start..];
        }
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
    fn chunks_give_the_tokens_that_the_segmenter_gives() {
        let alphabet: Vec<char> =
            "aabZ19_.,:;'\"-@#(/é\u{301}яאב’\u{200D}🇩🇪👍日本語カ\u{AD}".chars().collect();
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

        let mut tokens = corpus.tokens.verified().iter().map(|&it| corpus.types.get(type_of(it)));
        let segmenter = Segmenter::new(Material::Unicode).unicode;
        for word in &words {
            let bounds: Vec<_> = segmenter.segment_str(word).collect();
            let expected: Vec<_> = bounds.windows(2).map(|it| &word[it[0]..it[1]]).collect();
            assert_eq!(
                tokens.by_ref().take(expected.len()).collect::<Vec<_>>(),
                expected,
                "{word:?}"
            );
        }
    }
}
