//! Patterns as users write them, such as `Y ,? such as X`.

use hashbrown::HashMap;

use super::word::Word;
use crate::words::Spelling;
use crate::{Error, Result, ensure};

/// The fixed words of all patterns, numbered from 1.
#[derive(Default)]
pub struct Literals(HashMap<String, u16>);

impl Literals {
    pub fn number(&self, word: &str) -> u16 {
        self.0.get(word).copied().unwrap_or(0)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, word: &str) -> Result<u16> {
        let next = u16::try_from(self.0.len() + 1).map_err(|_| {
            Error::Limit("the patterns have more than 65,535 different words".into())
        })?;
        Ok(*self.0.entry(Spelling::PLAIN.fold(word).into_owned()).or_insert(next))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// `X`: a list of narrower phrases.
    Narrower,
    /// `Xs`: the same, with two nouns or more.
    Several,
    /// `S`: the narrower phrase is the subject of its clause.
    Subject,
    /// `Xn`: a list of names or of titles in quotes.
    Name,
    /// `Y`: the broader phrase.
    Broader,
    /// `Ys`: the broader phrase, in the plural.
    Plural,
    /// `Xv`: the narrower verb.
    NarrowerVerb,
    /// `Xing`: the narrower verb, ending in `ing`.
    Gerund,
    /// `Yv`: the broader verb.
    BroaderVerb,
}

impl Slot {
    fn named(name: &str) -> Option<Self> {
        match name {
            "X" => Some(Self::Narrower),
            "Xs" => Some(Self::Several),
            "S" => Some(Self::Subject),
            "Xn" => Some(Self::Name),
            "Y" => Some(Self::Broader),
            "Ys" => Some(Self::Plural),
            "Xv" => Some(Self::NarrowerVerb),
            "Xing" => Some(Self::Gerund),
            "Yv" => Some(Self::BroaderVerb),
            _ => None,
        }
    }

    pub fn is_broader(self) -> bool {
        matches!(self, Self::Broader | Self::Plural | Self::BroaderVerb)
    }

    pub fn is_verb(self) -> bool {
        matches!(self, Self::NarrowerVerb | Self::Gerund | Self::BroaderVerb)
    }
}

/// One token, which is any of some fixed words.
pub struct Step {
    pub words: Vec<u16>,
    pub optional: bool,
    sieve: Sieve,
}

impl Step {
    fn new(words: Vec<u16>, optional: bool) -> Self {
        Self { sieve: Sieve::of(words.iter().copied()), words, optional }
    }

    #[inline(always)]
    pub fn takes(&self, word: Word) -> bool {
        self.sieve.may_have(word) && self.words.contains(&word.literal())
    }
}

/// A quick test that every one of some fixed words passes, and few others do.
#[derive(Clone, Copy)]
pub struct Sieve(u64);

impl Sieve {
    pub fn of(words: impl Iterator<Item = u16>) -> Self {
        Self(words.fold(0, |bits, word| bits | 1 << (word % 64)))
    }

    #[inline(always)]
    pub fn may_have(self, word: Word) -> bool {
        (self.0 >> (word.literal() % 64) & 1 != 0) & (word.literal() != 0)
    }
}

/// `before left between right after`
pub struct Template {
    pub before: Vec<Step>,
    pub left: Slot,
    pub between: Vec<Step>,
    pub right: Slot,
    pub after: Vec<Step>,
    /// The first step of `between` that is not optional. Matching starts there, or at the name
    /// if there are no steps.
    pub anchor: usize,
}

impl Template {
    pub fn parse(text: &str, literals: &mut Literals) -> Result<Self> {
        let (mut slots, mut runs) = (Vec::new(), vec![Vec::new()]);
        for part in text.split_whitespace() {
            if let Some(slot) = Slot::named(part) {
                slots.push(slot);
                runs.push(Vec::new());
                continue;
            }
            let shorter = part.strip_suffix('?').filter(|rest| !rest.is_empty());
            let words = shorter.unwrap_or(part).split('|').map(|word| literals.add(word));
            let step = Step::new(words.collect::<Result<_>>()?, shorter.is_some());
            runs[slots.len()].push(step);
        }
        ensure!(
            slots.len() == 2 && slots[0].is_broader() != slots[1].is_broader(),
            Input,
            "the pattern {text:?} needs one X (the narrower word) and one Y (the broader word), \
             with spaces around them, as in \"Y such as X\""
        );
        ensure!(
            slots[0].is_verb() == slots[1].is_verb(),
            Input,
            "the pattern {text:?} links a noun with a verb: use Yv with Xv or Xing"
        );
        let [before, between, after] = std::array::from_fn(|run| std::mem::take(&mut runs[run]));
        for (slot, name) in [(Slot::Name, "Xn"), (Slot::Several, "Xs")] {
            ensure!(slots[0] != slot, Input, "the pattern {text:?} must have {name} after Y");
        }
        let at_name = (slots[1] == Slot::Name && between.is_empty()).then_some(0);
        let anchor =
            between.iter().position(|step| !step.optional).or(at_name).ok_or_else(|| {
                Error::Input(format!("the pattern {text:?} needs a fixed word between X and Y"))
            })?;
        Ok(Self { before, left: slots[0], between, right: slots[1], after, anchor })
    }
}
