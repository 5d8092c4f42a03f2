//! What the patterns know of a type: its class, and some marks.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Class {
    Noun,
    /// Any other content word: it can stand in a noun phrase but not head it.
    Modifier,
    Determiner,
    Preposition,
    Conjunction,
    /// `it` and `they`.
    Pronoun,
    Function,
    Comma,
    Open,
    Close,
    Hyphen,
    Quote,
    /// The end of a sentence or a clause.
    Stop,
}

/// What the matcher knows of a type. As one number, it can be tested with vector instructions.
///
/// From the lowest: 32 bits of marks (for English only), 8 for its class, 8 for whether it is a full
/// stop, and 16 for its [`literal`](Self::literal).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Word(u64);

const CLASS: u64 = 0xff << 32;
const FULL_STOP: u64 = 1 << 40;

impl Class {
    #[inline(always)]
    const fn bits(self) -> u64 {
        (self as u64) << 32
    }
}

impl Word {
    pub const PLURAL: u32 = 1;
    pub const CAPITAL: u32 = 2;
    /// It ends in `ing`, so it can name an activity.
    pub const GERUND: u32 = 4;
    /// It passes the role of head on to what follows `of`: a *breed* of dog.
    pub const TRANSPARENT: u32 = 8;
    /// It describes a thing without classing it: a *part* of a car.
    pub const RELATIONAL: u32 = 16;
    pub const OF: u32 = 32;
    /// `the`, `a` or `an`.
    pub const ARTICLE: u32 = 64;
    pub const PARTICIPLE: u32 = 128;
    /// `very` or `too`, which only a gradable word follows.
    pub const DEGREE: u32 = 1 << 8;
    /// `more` or `most`, which a gradable word or a noun follows.
    pub const MORE: u32 = 1 << 9;
    /// `to` or a modal verb, which an infinitive follows.
    pub const MODAL: u32 = 1 << 10;
    /// A word such as `they` or `who`, which a verb follows.
    pub const SUBJECT: u32 = 1 << 11;
    pub const OR: u32 = 1 << 12;
    /// Before a noun it seldom makes a term: a *famous* lion, to *hunt* lions.
    pub const LOOSE: u32 = 1 << 13;
    /// It never does: a *different* lion, a *really* old one.
    pub const POINTING: u32 = 1 << 14;
    /// It is a form of a verb, whatever else it can be.
    pub const VERB: u32 = 1 << 15;
    /// It ends in `'s`, or stands for a word that does: *ours*.
    pub const POSSESSIVE: u32 = 1 << 16;
    pub const WHO: u32 = 1 << 17;
    /// `which` or `that`.
    pub const WHICH: u32 = 1 << 18;
    /// It mostly takes `who`.
    pub const HUMAN: u32 = 1 << 19;
    /// It hardly ever does, although it often takes a relative pronoun.
    pub const THING: u32 = 1 << 20;
    /// It has a capital, but is used as a common noun: "the *CNS*", "the *Organization*".
    pub const COMMON: u32 = 1 << 21;
    /// `is` or `was`.
    pub const COPULA: u32 = 1 << 22;
    /// It is more often a verb than a noun.
    pub const PREDICATE: u32 = 1 << 23;
    /// What it names is a kind of what follows `of`, too: a *field* of physics.
    pub const DIVISION: u32 = 1 << 24;
    pub const THE: u32 = 1 << 25;
    /// It picks one thing out of its kind: the *largest* city, the *fifth* planet.
    pub const RANKING: u32 = 1 << 26;
    /// A determiner that points to a particular thing: *this* film, *his* film.
    pub const DEICTIC: u32 = 1 << 27;
    /// A determiner that takes only part of a kind: *some* birds, *two* birds.
    pub const PARTIAL: u32 = 1 << 28;
    /// It is a verb and hardly ever a noun, so no term goes back past it: "*detect* fraud".
    pub const ONLY_VERB: u32 = 1 << 29;
    /// It is a noun, and [`LOOSE`](Self::LOOSE) only because it also takes objects: to *board* a ship.
    pub const TRANSITIVE: u32 = 1 << 30;
    /// It reverses the adjective after it: the *least* developed countries.
    pub const DENYING: u32 = 1 << 31;

    /// What stands before and after a line.
    pub const EDGE: Self = Self(Class::Stop.bits());

    pub fn new(class: Class, is_full_stop: bool, marks: u32, literal: u16) -> Self {
        let full_stop = FULL_STOP * u64::from(is_full_stop);
        Self(u64::from(marks) | class.bits() | full_stop | u64::from(literal) << 48)
    }

    #[inline(always)]
    pub fn is(self, class: Class) -> bool {
        self.0 & CLASS == class.bits()
    }

    pub fn set(&mut self, class: Class) {
        self.0 = self.0 & !CLASS | class.bits();
    }

    pub fn mark(&mut self, mark: u32, set: bool) {
        self.0 = if set { self.0 | u64::from(mark) } else { self.0 & !u64::from(mark) };
    }

    #[inline(always)]
    pub fn is_content(self) -> bool {
        self.0 & CLASS <= Class::Modifier.bits()
    }

    /// Whether it is no punctuation.
    #[inline(always)]
    pub fn is_word(self) -> bool {
        self.0 & CLASS <= Class::Function.bits()
    }

    /// Whether it is a [`Class::Stop`] that ends a whole sentence, as a colon does not.
    #[inline(always)]
    pub fn is_full_stop(self) -> bool {
        self.0 & FULL_STOP != 0
    }

    /// Its number among the patterns' fixed words, or 0.
    #[inline(always)]
    pub fn literal(self) -> u16 {
        (self.0 >> 48) as u16
    }

    /// Whether it is `a` or `an`.
    #[inline(always)]
    pub fn is_indefinite(self) -> bool {
        self.has(Self::ARTICLE) && !self.has(Self::THE)
    }

    /// Whether it reverses the word after it: "*less* developed", but not "*less* water".
    #[inline]
    pub fn denies(self, next: Self) -> bool {
        self.has(Self::DENYING) && (next.is(Class::Modifier) || next.has(Self::LOOSE))
    }

    #[inline(always)]
    pub fn has(self, mark: u32) -> bool {
        self.0 & u64::from(mark) != 0
    }
}
