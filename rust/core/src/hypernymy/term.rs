//! Any word or phrase that a user asks about, and its shorter forms.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::grammar::{Class, english};
use super::labels::{Part, unlabelled};
use super::lexicon::{Entry, Lexicon};
use super::settings::Head;
use super::typed::rephrased;
use crate::words::{Vocabulary, is_word};

/// The most words in a shorter form that is offered as an answer.
const LONGEST_FORM: usize = 6;
/// The fewest letters in the head of a compound that is written as one word, and before it.
const ENDING: usize = 4;
const PREFIX: usize = 3;
/// The most letters in an ending.
const LONGEST_ENDING: usize = 30;
/// How many of the commonest words an unknown word's ending is compared with.
const COMMON: usize = 100_000;

#[derive(Clone)]
pub struct Term {
    pub name: String,
    /// Whether the model knows it, or at least one of its several words.
    pub known: bool,
    pub(super) entry: Entry,
    /// The stems of its words, between spaces.
    pub key: String,
    /// How much of `key` is left without what follows its head: "*history* of science".
    core: usize,
}

/// How one term is a shorter form of another.
#[derive(Clone, Copy, PartialEq)]
pub enum Shortening {
    /// "hair *cell*"
    Head,
    /// "inner *hair cell*"
    Phrase,
    /// "bio*chemistry*", "full-*length*"
    Letters,
}

impl Term {
    pub(super) fn read(text: &str, lexicon: &Lexicon, head: Head) -> Self {
        if let Some(word) = lexicon.words.find(text) {
            return Self::numbered(word, lexicon, head);
        }
        let (words, spelling) = (&lexicon.words, &lexicon.words.lookup().spelling);
        let mut tokens = match head {
            Head::English => cut(&rephrased(text, lexicon), words),
            _ => cut(text, words),
        };
        let opens = |token: &str| {
            ["the", "a", "an"].iter().any(|article| article.eq_ignore_ascii_case(token))
        };
        if head == Head::English && tokens.len() > 1 && opens(&tokens[0]) {
            tokens.remove(0);
        }
        let ids: Vec<_> = tokens.iter().map(|token| words.find(token)).collect();
        let counted = |(token, id): (&String, &Option<u32>)| match id {
            Some(word) => lexicon.name(*word).to_owned(),
            None => spelling.fold(token).into_owned(),
        };
        let stem = |word: String| lexicon.stem(&word).into_owned();
        let stems: Vec<_> = tokens.iter().zip(&ids).map(counted).map(stem).collect();
        let find = |start: usize, end: usize| match end - start {
            1 => ids[start],
            _ => lexicon.find_phrase(&stems[start..end].join(" ")),
        };
        if let Some(term) = find(0, stems.len()) {
            return Self::numbered(term, lexicon, head);
        }

        let key = stems.join(" ");
        let mut end = key[..core_length(&key, head)].split(' ').count().min(stems.len());
        if head == Head::English {
            let parts = stems.iter().zip(&ids).take(end).map(|(stem, id)| Part {
                stem,
                is_name: id.map(|word| lexicon.traits(word).is_name()),
                may_be_noun: id.is_none_or(|word| lexicon.may_be_noun(word)),
            });
            let parts: Vec<_> = parts.collect();
            end = unlabelled(&parts, words);
            // "*blood type* A"
            let goes_on = parts.get(end).is_some_and(|next| !next.is_label());
            end += usize::from(goes_on && lexicon.is_set_phrase(&stems[end - 1..=end].join(" ")));
        }
        let core = stems[..end].join(" ").len();
        let own_head = match head {
            Head::English | Head::Last => ids[..end].last().copied().flatten(),
            Head::First => ids.first().copied().flatten(),
            Head::Unknown => None,
        };
        let is_denied =
            |start: usize| start > 0 && start + 1 < end && english::is_denying(&stems[start - 1]);
        let starts = (end.saturating_sub(LONGEST_FORM)..end).filter(|&start| !is_denied(start));
        let ending = || starts.clone().find_map(|start| find(start, end));
        let is_name = |word: &u32| lexicon.traits(*word).is_name();
        let first_name = ids.first().copied().flatten().filter(is_name);
        let last = tokens[..end].last().map_or("", String::as_str);
        let has_capital = last.starts_with(char::is_uppercase);
        let known = ids.iter().any(Option::is_some);
        let alike = || (known && head == Head::English).then(|| ending_alike(last, lexicon))?;
        let is_common = |(place, word): (usize, &Option<u32>)| {
            word.is_some_and(|word| place + 1 == end || !is_name(&word))
        };
        let has_common_words = ids.iter().enumerate().all(is_common);
        let plain = !has_capital && has_common_words;
        let entry = Entry {
            own: None,
            plain,
            acronym: end > 1 && is_acronym(last) && has_common_words,
            shorter: (head == Head::English).then(ending).flatten().or(own_head),
            head: own_head,
            first: match stems.iter().position(|stem| is_conjunction(stem)) {
                Some(conjunction) => ids[..conjunction].last().copied().flatten(),
                None if plain => None,
                None if has_capital || own_head.as_ref().is_some_and(is_name) => first_name,
                None if own_head.is_none() => alike().or(first_name),
                None => None,
            },
        };
        let name = tokens.iter().map(|token| spelling.fold(token)).collect::<Vec<_>>().join(" ");
        Self { name, known, entry, key, core }
    }

    pub(super) fn numbered(term: u32, lexicon: &Lexicon, head: Head) -> Self {
        let key = key_of(term, lexicon).into_owned();
        let (name, entry) = (lexicon.shown(term).to_owned(), lexicon.entry(term));
        let mut core = core_length(&key, head);
        // Only a label can come after the head: "hepatitis *B*".
        let head_key = entry.shorter.and(entry.head).map(|word| key_of(word, lexicon));
        if let Some(word) = head_key {
            let mut ends = key[..core].match_indices(' ').map(|(end, _)| end).chain([core]);
            core = ends.rfind(|&end| key[..end].rsplit(' ').next() == Some(&word)).unwrap_or(core);
        } else if let Some((noun, stem)) = key.rsplit_once('-') {
            // "*interleukin*-10"
            let last = Part { stem, is_name: Some(false), may_be_noun: true };
            let has_label = last.is_label() && noun.len() > ENDING && !english::is_negating(noun);
            core = if has_label && head == Head::English { core.min(noun.len()) } else { core };
        }
        Self { name, known: true, entry, key, core }
    }

    /// Its number, if the model has it.
    pub fn number(&self) -> Option<u32> {
        self.entry.own
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.entry.own == other.entry.own && self.key == other.key
    }

    /// How `other` is a shorter form of this term, if it is one.
    pub(super) fn shortened_to(&self, other: &Self, head: Head) -> Option<Shortening> {
        let (core, ending) = (&self.key[..self.core], other.key.as_str());
        if ending.is_empty() || ending.len() >= self.key.len() {
            return None;
        }
        let boundary = match head {
            Head::English | Head::Last => core.strip_suffix(ending)?.chars().next_back(),
            Head::First => core.strip_prefix(ending)?.chars().next(),
            Head::Unknown => return None,
        };
        let first = ending.split(' ').next()?;
        // "bread and butter" is no kind of butter.
        let before = core.strip_suffix(ending).and_then(|rest| rest.split(' ').nth_back(1));
        if before.into_iter().chain([first]).any(is_conjunction) {
            return None;
        }
        // The least developed countries are no developed countries.
        let is_denied = before.is_some_and(english::is_denying);
        if head == Head::English && (english::opens_no_term(first) || is_denied) {
            return None;
        }
        match (boundary, first == ending) {
            (None | Some(' '), true) => Some(Shortening::Head),
            (None | Some(' '), false) => Some(Shortening::Phrase),
            (Some(_), true) if head == Head::English => {
                let word = core.rsplit(' ').next()?;
                (opens_compound(word.strip_suffix(ending)?) && ending.len() >= ENDING)
                    .then_some(Shortening::Letters)
            }
            _ => None,
        }
    }

    /// For each term, the longest of the others that it ends in from the middle of a word, whatever
    /// the text says: "band*saw*", "thermo*nuclear reactor*".
    pub(super) fn longest_endings(
        terms: &[Self],
        lexicon: &Lexicon,
        head: Head,
    ) -> Vec<Option<usize>> {
        let is_whole = |(term, _): &(&Self, usize)| !term.key.split(' ').any(is_conjunction);
        let whole = terms.iter().zip(0..).filter(is_whole);
        let places: HashMap<_, _> = whole.map(|(term, place)| (&*term.key, place)).collect();
        let longest = |term: &Self| {
            let core = &term.key[..term.core];
            let cuts = core.char_indices().rev().take(LONGEST_ENDING);
            let found = cuts.filter_map(|(cut, _)| {
                let (opening, ending) = core.split_at(cut);
                let (place, opening) = (places.get(ending)?, opening.rsplit(' ').next()?);
                let letters = ending.chars().count();
                // A short ending is often an accident: "crum*pet*".
                let is_telling =
                    letters >= ENDING || letters == PREFIX && lexicon.words.find(opening).is_some();
                (is_telling && opens_compound(opening) && head != Head::First).then_some(place)
            });
            found.last().copied()
        };
        terms.iter().map(longest).collect()
    }

    /// The letters of its head that come before those of `ending`.
    pub(super) fn before(&self, ending: &Self) -> &str {
        let head = self.key[..self.core].rsplit(' ').next().unwrap_or("");
        head.strip_suffix(&ending.key).unwrap_or("")
    }

    /// Its shorter forms, among some other terms. A head that the text lacks is taken for a word,
    /// and not a slip of the keys, if it ends as a known one does.
    pub(super) fn shorter_forms(&self, lexicon: &Lexicon, head: Head) -> Vec<Self> {
        let words: Vec<_> =
            self.name.split(' ').take(self.key[..self.core].split(' ').count()).collect();
        let own_head = if head == Head::First { words.first() } else { words.last() };
        let is_word = self.entry.head.is_some()
            || own_head.is_some_and(|word| ending_alike(word, lexicon).is_some());
        let lengths = 1..=if is_word { words.len().min(LONGEST_FORM) } else { 0 };
        let shorter = lengths.map(|length| match head {
            Head::First => words[..length].join(" "),
            _ => words[words.len() - length..].join(" "),
        });
        let last = self.key[..self.core].rsplit(' ').next().unwrap_or("");
        let endings =
            last.char_indices().rev().take(LONGEST_ENDING).map(|(start, _)| &last[start..]);
        let known = endings.filter_map(|ending| lexicon.words.find(ending));
        let known = known.map(|word| Self::numbered(word, lexicon, head));
        // Only the text can tell where "life course and society" may be cut.
        let is_whole =
            |form: &Self| form.entry.own.is_some() || !form.key.split(' ').any(is_conjunction);
        shorter.map(|text| Self::read(&text, lexicon, head)).filter(is_whole).chain(known).collect()
    }
}

/// The words of a query, cut as the text was. An unknown word is also cut at its underscores and
/// hyphens.
fn cut(text: &str, words: &Vocabulary) -> Vec<String> {
    let is_known = |token: &str| words.find(token).is_some();
    let mut tokens = Vec::new();
    let pieces = text.split_whitespace().flat_map(|word| {
        let whole = is_known(word);
        word.split(move |letter| letter == '_' && !whole).filter(|piece| !piece.is_empty())
    });
    for piece in pieces {
        if is_known(piece) {
            let bare = piece.trim_matches([',', '(', ')']);
            tokens.push(if is_known(bare) { bare } else { piece }.to_owned());
            continue;
        }
        for (token, _) in words.lookup().spelling.cut(piece) {
            let whole = is_known(&token);
            let parts = token.split(|letter| letter == '-' && !whole);
            tokens.extend(parts.filter(|part| is_word(part)).map(str::to_owned));
        }
    }
    tokens
}

/// The commonest noun among those that share the longest ending with `word`.
fn ending_alike(word: &str, lexicon: &Lexicon) -> Option<u32> {
    let (mut best, mut most) = (None, ENDING - 1);
    for (other, name) in (0..).zip(lexicon.words.words().iter().take(COMMON)) {
        let shared = name.bytes().rev().zip(word.bytes().rev()).take_while(|(a, b)| a == b).count();
        // A word that is the whole ending is a shorter form, which has its own evidence.
        if shared > most && shared < name.len() && lexicon.traits(other).is_common_noun() {
            (best, most) = (Some(other), shared);
        }
    }
    best
}

/// Whether a word that opens with these letters can be a kind of what the rest of it names.
fn opens_compound(letters: &str) -> bool {
    letters.chars().count() >= PREFIX && !english::is_negating(letters)
}

/// Whether a word is written as *MRI* or *NGOs* is.
fn is_acronym(word: &str) -> bool {
    let letters = word.strip_suffix('s').unwrap_or(word);
    letters.len() > 1 && letters.bytes().all(|letter| letter.is_ascii_uppercase())
}

fn is_conjunction(word: &str) -> bool {
    english::is_of_class(word, Class::Conjunction)
}

fn key_of(term: u32, lexicon: &Lexicon) -> Cow<'_, str> {
    match lexicon.phrase(term) {
        Some(phrase) => lexicon.compounds.keys.get(phrase).into(),
        None => lexicon.stem(lexicon.name(term)),
    }
}

/// An English phrase has its head before its first preposition.
fn core_length(key: &str, head: Head) -> usize {
    let mut spaces = key.match_indices(' ').map(|(at, _)| at).filter(|_| head == Head::English);
    let ends = |&at: &usize| {
        key[at + 1..]
            .split_once(' ')
            .is_some_and(|(word, _)| english::is_of_class(word, Class::Preposition))
    };
    spaces.find(ends).unwrap_or(key.len())
}
