//! Forms that count as one word: function words that differ only in gender, and the inflections of
//! a rare word.
//!
//! Otherwise the surest thing that a noun's contexts tell is its gender, so that a father is more
//! like a departure than like a mother, and a rare word's few contexts are divided among its forms.

use hashbrown::HashMap;

use super::answers::untagged;
use crate::corpus::Terms;
use crate::words::{Language, Spelling, Vocabulary, singular};

/// Inflections are counted apart once they have this many uses together.
const ENOUGH: u64 = 500;
/// The fewest letters that two inflections begin with.
const SHORTEST_ROOT: usize = 3;

/// By language, the endings of number, gender and case. A stem alone would also join derived words.
const ENDINGS: [(&str, &str); 6] = [
    ("dutch", "e s n en"),
    ("french", "e s x es l ux"),
    ("german", "e s n r m es en er em"),
    ("italian", "a e i o"),
    ("portuguese", "a o s as es os"),
    ("spanish", "a o s as es os"),
];

/// By language, the groups of forms. German's also span cases, whose forms the genders share.
const GENDERS: [(&str, &str); 6] = [
    ("dutch", "de/het deze/dit die/dat ons/onze elk/elke hij/zij"),
    (
        "french",
        "le/la/l' un/une son/sa mon/ma ton/ta ce/cet/cette de/du à/au il/elle ils/elles \
         quel/quelle aucun/aucune tout/toute tous/toutes",
    ),
    (
        "german",
        "der/die/das/dem/den/des ein/eine/einem/einen/einer/eines \
         sein/seine/seinem/seinen/seiner/seines ihr/ihre/ihrem/ihren/ihrer/ihres \
         mein/meine/meinem/meinen/meiner/meines dein/deine/deinem/deinen/deiner/deines \
         unser/unsere/unserem/unseren/unserer/unseres kein/keine/keinem/keinen/keiner/keines \
         diese/diesem/diesen/dieser/dieses jede/jedem/jeden/jeder/jedes \
         in/im/ins an/am/ans zu/zum/zur von/vom bei/beim",
    ),
    (
        "italian",
        "il/lo/la/l' i/gli/le un/uno/una/un' del/dello/della/dell' dei/degli/delle \
         al/allo/alla/all' ai/agli/alle dal/dallo/dalla/dall' dai/dagli/dalle \
         nel/nello/nella/nell' nei/negli/nelle sul/sullo/sulla/sull' sui/sugli/sulle \
         mio/mia tuo/tua suo/sua miei/mie suoi/sue questo/questa questi/queste",
    ),
    (
        "portuguese",
        "o/a os/as um/uma do/da dos/das no/na nos/nas ao/à aos/às pelo/pela pelos/pelas \
         meu/minha seu/sua seus/suas este/esta esse/essa ele/ela",
    ),
    (
        "spanish",
        "el/la los/las un/una unos/unas de/del a/al este/esta estos/estas ese/esa esos/esas \
         nuestro/nuestra él/ella",
    ),
];

/// For each of `words`, the commonest of those that count as one with it.
///
/// `is_function` and `is_name` say what each word is. A name has no inflections, but in German
/// every noun looks like one.
pub fn counted_as(
    words: &Vocabulary,
    language: Option<Language>,
    terms: &Terms,
    is_function: &[bool],
    is_name: &[u8],
) -> Vec<u32> {
    let mut heads = Vec::from_iter(0..words.len() as u32);
    let Some(language) = language else { return heads };
    let listed = |table: &[(&str, &'static str)]| {
        let own = table.iter().find(|(name, _)| *name == language.name);
        Vec::from_iter(own.into_iter().flat_map(|(_, items)| items.split_whitespace()))
    };
    let form = |id: u32| untagged(words.words().get(id as usize), terms);

    let genders = listed(&GENDERS).into_iter().enumerate();
    let genders =
        genders.flat_map(|(group, forms)| forms.split('/').map(move |form| (form, group)));
    let (genders, mut firsts) = (HashMap::<_, _>::from_iter(genders), HashMap::new());
    let (endings, is_english) = (listed(&ENDINGS), language == Language::ENGLISH);
    let inflects = (is_english || !endings.is_empty()) && terms.stem.is_none() && !terms.lemma;
    let (spelling, mut families) = (Spelling::stemming(language.name), HashMap::new());
    for id in 0..words.len() as u32 {
        let ((word, tag), is_name) = (form(id), is_name[id as usize] == 1);
        if let Some(&group) = genders.get(&*Spelling::PLAIN.fold(word)) {
            heads[id as usize] = *firsts.entry(group).or_insert(id);
        } else if inflects && !is_function[id as usize] && (!is_name || language.name == "german") {
            let root = if is_english { singular(word) } else { spelling.stem(word) };
            let family: &mut Vec<u32> = families.entry((root, tag, is_name)).or_default();
            let inflects = |head: &&u32| is_english || differ_by(&endings, word, form(**head).0);
            match family.iter().find(inflects) {
                Some(&head) => heads[id as usize] = head,
                None => family.push(id),
            }
        }
    }
    let together = pooled(words.frequencies().verified(), &heads);
    for (id, head) in (0..).zip(&mut heads) {
        if together[*head as usize] >= ENOUGH
            && !genders.contains_key(&*Spelling::PLAIN.fold(form(id).0))
        {
            *head = id;
        }
    }
    heads
}

/// Whether `entry` looks like a plural: outside English, of one of the `others`.
pub fn is_plural(entry: &str, language: &str, others: &Vocabulary) -> bool {
    let is_other = |bare: &str| others.words().position(bare).is_some();
    let ends = |ending: &str| entry.strip_suffix(ending).is_some_and(is_other);
    match language {
        "english" => entry.rsplit(' ').take(1).any(|last| singular(last) != last),
        // No ending marks number alone in these.
        "dutch" | "german" | "italian" => false,
        _ => ends("s") || ends("es") || entry.ends_with("ux"),
    }
}

/// The `frequencies`, with those of the first entries moved to their `heads`.
pub fn pooled(frequencies: &[u64], heads: &[u32]) -> Vec<u64> {
    let mut pooled = frequencies.to_vec();
    for (id, &head) in heads.iter().enumerate() {
        let own = std::mem::take(&mut pooled[id]);
        pooled[head as usize] = pooled[head as usize].saturating_add(own);
    }
    pooled
}

/// Whether two words are one root, each with one of the `endings` or with none.
fn differ_by(endings: &[&str], first: &str, second: &str) -> bool {
    let root = first.chars().zip(second.chars()).take_while(|(a, b)| a == b);
    let (letters, bytes) = root.fold((0, 0), |(n, bytes), (a, _)| (n + 1, bytes + a.len_utf8()));
    let is_listed = |word: &str| word.len() == bytes || endings.contains(&&word[bytes..]);
    letters >= SHORTEST_ROOT && is_listed(first) && is_listed(second)
}
