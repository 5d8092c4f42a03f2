//! Whether two documents are one text, judged from the words that they share in the same order.

use std::ops::{Range, RangeInclusive};

use hashbrown::HashMap;

use super::negation::is_negation;
use super::text::{SHINGLE, Texts, Written, host};

/// The fewest words of a text that another repeats with additions.
pub(super) const LEAST_QUOTED: usize = 8;
/// The fewest words that two texts must share if each also has words of its own.
const LEAST_SHARED: usize = 10;
/// Together they may have this many words of their own, and a fifth of the longer's length.
const LEEWAY: usize = 16;
/// A name, number or negation of its own tells a text apart if it has one for this many words.
const WORDS_FOR_A_SLOT: usize = 100;
/// Marks a shingle that a text has several times, and that so says nothing of where one is.
const REPEATED: usize = usize::MAX;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Aligner {
    words: [Vec<u32>; 2],
    places: HashMap<[u32; SHINGLE], usize>,
    /// The places in both texts of each word in a run that both have.
    matches: Vec<[usize; 2]>,
}

impl Aligner {
    pub fn are_copies(&mut self, texts: &Texts, documents: [u32; 2]) -> bool {
        let mut documents = [0, 1].map(|side| {
            let document = documents[side] as usize;
            (document, texts.read_quoted(document, &mut self.words[side]))
        });
        if self.words[0] == self.words[1] {
            return true;
        }
        if self.words[0].len() > self.words[1].len() {
            self.words.reverse();
            documents.reverse();
        }
        let [shorter, longer] = [self.words[0].len(), self.words[1].len()];
        let shared = self.shared();
        if shorter + longer - 2 * shared > LEEWAY + longer / 5 {
            return false;
        }
        let is_enough = if shared == shorter {
            shared >= LEAST_QUOTED && 2 * shared >= longer
        } else {
            shared >= LEAST_SHARED && 4 * shared >= 3 * longer
        };
        if !is_enough {
            return false;
        }
        let written = [0, 1].map(|side| {
            let (document, preamble) = documents[side];
            Vec::from_iter(texts.written(document).skip(preamble).take(self.words[side].len()))
        });
        let tells_apart = |words: usize| WORDS_FOR_A_SLOT * words >= shared;
        let fills_a_form = |side: usize| tells_apart(self.slots(texts, &written[side], side));
        let [first, second] = [0, 1].map(|side| self.negations(&written[side], side));
        let is_form = shared < shorter && fills_a_form(0) && fills_a_form(1);
        !is_form && !tells_apart(first.abs_diff(second))
    }

    /// The words of `copy` from the first that it shares with `original` to the last.
    pub fn shared_stretch(
        &mut self,
        texts: &Texts,
        copy: u32,
        original: u32,
    ) -> Option<Range<usize>> {
        let preamble = texts.read_quoted(copy as usize, &mut self.words[0]);
        texts.read_quoted(original as usize, &mut self.words[1]);
        if self.words[0] == self.words[1] {
            return Some(preamble..preamble + self.words[0].len());
        }
        self.shared();
        Some(preamble + self.matches.first()?[0]..preamble + self.matches.last()?[0] + 1)
    }

    /// How many words the texts share in the same order, in runs of at least a shingle.
    fn shared(&mut self) -> usize {
        let Self { words: [first, second], places, matches } = self;
        // Clearing takes as long as the longest text so far.
        places.clear();
        places.shrink_to(2 * second.len());
        for (place, shingle) in second.windows(SHINGLE).enumerate() {
            let shingle = shingle.try_into().expect("a whole window");
            places.entry(shingle).and_modify(|seen| *seen = REPEATED).or_insert(place);
        }
        matches.clear();
        let same = |(a, b): &(&u32, &u32)| a == b;
        // However short, runs at the two ends are no coincidence.
        let start = first.iter().zip(&*second).take_while(same).count();
        let end = first[start..].iter().rev().zip(second.iter().rev()).take_while(same).count();
        matches.extend((0..start).map(|place| [place, place]));
        let (mut here, mut matched) = (start, start);
        while let Some(shingle) = first[here..].first_chunk() {
            let Some(&there) = places.get(shingle).filter(|&&there| there != REPEATED) else {
                here += 1;
                continue;
            };
            let before = first[matched..here].iter().rev().zip(second[..there].iter().rev());
            let back = before.take_while(same).count();
            let on = first[here..].iter().zip(&second[there..]).take_while(same).count();
            matches.extend((0..back + on).map(|step| [here - back + step, there - back + step]));
            here += on;
            matched = here;
        }
        let last = 1..=end.min(first.len() - matched);
        matches.extend(last.rev().map(|back| [first.len() - back, second.len() - back]));
        longest_rise(matches.iter().map(|&[_, there]| there))
    }

    /// The places of one text's words from where the shared sentences start to where they end.
    fn sentences(&self, written: &[Written], side: usize) -> RangeInclusive<usize> {
        let places = self.matches.iter().map(|places| places[side]);
        let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        let (opening, after_mark) = written[first];
        let start = if after_mark || opening.starts_with(char::is_uppercase) { first } else { 0 };
        let runs_on = written.get(last + 1).is_some_and(|&(_, after_mark)| !after_mark);
        start..=last + usize::from(runs_on)
    }

    /// How many negations one text has in the shared sentences, where the other has no such word.
    fn negations(&self, written: &[Written], side: usize) -> usize {
        let mut is_own = vec![true; written.len()];
        self.matches.iter().for_each(|places| is_own[places[side]] = false);
        let own = self.sentences(written, side).filter(|&place| is_own[place]);
        own.filter(|&place| is_negation(written[place].0)).count()
    }

    /// How many more uses one text has of what is its subject: names and numbers in the shared
    /// sentences, links, and words that it alone repeats. A name in a line of credits says nothing.
    fn slots(&self, texts: &Texts, written: &[Written], side: usize) -> usize {
        let sentences = self.sentences(written, side);
        // For each word: its uses so far in this text, and in all of the other.
        let mut uses: HashMap<u32, [usize; 2]> = HashMap::new();
        self.words[1 - side].iter().for_each(|&word| uses.entry(word).or_default()[1] += 1);
        let is_slot = |&(place, &word): &(usize, &u32)| {
            let [own, theirs] = uses.entry(word).or_default();
            *own += 1;
            let is_repeated = *own > 1;
            if host(written[place].0).is_some() {
                *theirs == 0
            } else if texts.is_name(word) {
                own > theirs && (is_repeated || sentences.contains(&place))
            } else {
                is_repeated && *theirs == 0
            }
        };
        self.words[side].iter().enumerate().filter(is_slot).count()
    }
}

/// The length of the longest increasing subsequence, by patience sorting.
fn longest_rise(values: impl Iterator<Item = usize>) -> usize {
    let mut tops: Vec<usize> = Vec::new();
    for value in values {
        if tops.last().is_none_or(|&top| top < value) {
            tops.push(value);
        } else {
            let pile = tops.partition_point(|&top| top < value);
            tops[pile] = value;
        }
    }
    tops.len()
}
