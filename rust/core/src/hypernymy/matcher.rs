//! Finding the places where a pattern says that one word is a kind of another.

use bytemuck::{Pod, Zeroable};

use super::doubts::{Reading, Stands};
use super::grammar::template::{Literals, Sieve, Slot, Template};
use super::grammar::{Extent, Line, Phrase, Place, Text, Word};
use super::usage::Usage;
use crate::runtime::Buffer;
use crate::{Result, ensure};

/// How many bare titles with a noun are believed for each name that another pattern gives it.
const CONFIRMS: i64 = 50;

/// One place where a pattern says that a phrase is a kind of another. The narrower comes first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Match {
    /// The positions of their heads in the corpus.
    pub places: [u64; 2],
    /// The words of those heads. A verb stands for its infinitive.
    pub words: [u32; 2],
    pub extents: [Extent; 2],
    pub pattern: u32,
    pub document: u32,
    pub weight: f32,
    /// How far what is said of the narrower phrase holds for its head alone.
    pub head_share: f32,
}

pub struct Matcher {
    templates: Vec<Template>,
    weights: Vec<f32>,
    literals: Literals,
    /// For each fixed word, the templates that are anchored on it.
    anchored: Vec<Vec<u32>>,
    /// The templates that have a name straight after their broader phrase.
    unanchored: Vec<u32>,
}

impl Matcher {
    pub fn new(patterns: &[(String, f32)]) -> Result<Self> {
        for (text, weight) in patterns {
            let fits = (1e-6..=1e6).contains(weight);
            ensure!(fits, Input, "the weight of {text:?} must be from 1e-6 to 1e6, not {weight}");
        }
        let mut literals = Literals::default();
        let templates = patterns.iter().map(|(text, _)| Template::parse(text, &mut literals));
        let templates: Vec<_> = templates.collect::<Result<_>>()?;
        let mut anchored = vec![Vec::new(); literals.count() + 1];
        let mut unanchored = Vec::new();
        for (index, template) in (0..).zip(&templates) {
            unanchored.extend(template.between.is_empty().then_some(index));
            for &word in template.between.get(template.anchor).iter().flat_map(|step| &step.words) {
                anchored[word as usize].push(index);
            }
        }
        Ok(Self {
            templates,
            unanchored,
            weights: patterns.iter().map(|&(_, weight)| weight).collect(),
            literals,
            anchored,
        })
    }

    pub fn literals(&self) -> &Literals {
        &self.literals
    }

    pub fn patterns(&self) -> usize {
        self.templates.len()
    }

    pub fn links_verbs(&self, pattern: u32) -> bool {
        self.templates[pattern as usize].left.is_verb()
    }

    fn takes_names(&self, pattern: u32) -> bool {
        self.templates[pattern as usize].right == Slot::Name
    }

    /// The fixed words at which a pattern may fit.
    pub fn anchors(&self) -> Sieve {
        let used = (0..=u16::MAX).zip(&self.anchored).filter(|(_, own)| !own.is_empty());
        Sieve::of(used.map(|(word, _)| word))
    }

    /// What a pattern says of two phrases, unless it is of one word and itself, or one is not
    /// counted. The match has no document yet. `infinitives` has the word of each type that is a verb.
    #[inline]
    pub fn describe(
        &self,
        text: &Text<'_>,
        line: &Line<'_>,
        reading: Reading,
        pattern: u32,
        (usages, infinitives): (&[Usage], &[u32]),
    ) -> Option<Match> {
        let phrases = [reading.narrower, reading.broader];
        let places = phrases.map(|phrase| line.start + phrase.head as u64);
        let (words, mut extents) = if self.links_verbs(pattern) {
            (places.map(|at| infinitives[text.type_at(at)]), [Extent::NONE; 2])
        } else {
            (
                places.map(|at| text.word_at(at)),
                phrases.map(|phrase| text.extent(line, phrase.head)),
            )
        };
        if self.takes_names(pattern) {
            extents[0] =
                Extent { firm: (phrases[0].head - phrases[0].start) as u8, ..Extent::NONE };
        }
        let [narrower, broader] = words;
        let usage = *usages.get(narrower as usize).filter(|_| broader < text.known)?;
        // "The song Yesterday" says nothing of yesterday.
        let is_borrowed = self.takes_names(pattern) && !usage.is_name();
        (narrower != broader && !is_borrowed || extents[0].longest() > 0).then(|| Match {
            places,
            words,
            extents,
            pattern,
            document: 0,
            weight: self.weights[pattern as usize] * reading.trust(line),
            head_share: if is_borrowed { 0.0 } else { reading.head_share(line, usage) },
        })
    }

    /// Drops the matches such as "that year Keats died": a noun before a name says what
    /// the name is only if other patterns say the same of names too. It must also be one that can be
    /// counted, unlike that in "apartheid South Africa".
    pub fn confirm(&self, matches: &mut Buffer<Match>, text: &Text<'_>) {
        let is_bare = |found: &Match| self.unanchored.contains(&found.pattern);
        let mut credit = vec![0i64; text.known as usize];
        for found in matches.iter().filter(|found| text.has_mark(found.places[0], Word::CAPITAL)) {
            let confirms = || CONFIRMS * i64::from(text.is_counted(found.places[1]));
            credit[found.words[1] as usize] += if is_bare(found) { -1 } else { confirms() };
        }
        matches.retain(|found| !is_bare(found) || credit[found.words[1] as usize] > 0);
    }

    /// Reports each match at some `places` of a line, with its pattern. `sides` is room to work in.
    pub fn scan(
        &self,
        line: &Line<'_>,
        places: &[Place],
        sides: &mut [Vec<Phrase>; 2],
        mut report: impl FnMut(Reading, u32) -> Result<()>,
    ) -> Result<()> {
        for &place in places {
            // Of the patterns that share an anchor, the first that fits is the only one to count.
            let (before, word) = (line.at(place - 1), line.at(place));
            let anchored = &self.anchored[word.literal() as usize];
            let bare = if before.may_introduce(word) { &self.unanchored[..] } else { &[] };
            let fits = |&pattern: &u32| {
                self.templates[pattern as usize].fill(line, place, sides).is_some()
            };
            let Some(pattern) = anchored.iter().chain(bare).copied().find(fits) else { continue };
            let template = &self.templates[pattern as usize];
            let flipped = usize::from(template.left.is_broader());
            let stands = match (template.left, template.right) {
                (Slot::Subject, _) | (_, Slot::Subject) => Stands::AsSubject,
                (Slot::Narrower, _) => Stands::Before,
                (left, _) if left.is_verb() => Stands::AsVerb,
                _ => Stands::After,
            };
            for &narrower in &sides[flipped] {
                for (index, &broader) in sides[1 - flipped].iter().enumerate() {
                    report(Reading { narrower, broader, stands, is_further: index > 0 }, pattern)?;
                }
            }
        }
        Ok(())
    }
}
