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

/// What the matcher knows of a type.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Word {
    class: u8,
    /// For English only.
    marks: u8,
    /// Its number among the patterns' fixed words, or 0.
    pub literal: u16,
}

impl Word {
    pub const PLURAL: u8 = 1;
    pub const CAPITAL: u8 = 2;
    /// It ends in `ing`, so it can name an activity.
    pub const GERUND: u8 = 4;
    pub const TRANSPARENT: u8 = 8;
    pub const RELATIONAL: u8 = 16;
    pub const OF: u8 = 32;
    /// `the`, `a` or `an`.
    pub const ARTICLE: u8 = 64;
    pub const PARTICIPLE: u8 = 128;

    /// What stands before and after a line.
    pub const EDGE: Self = Self { class: Class::Stop as u8, marks: 0, literal: 0 };

    pub fn new(class: Class, marks: u8, literal: u16) -> Self {
        Self { class: class as u8, marks, literal }
    }

    #[inline]
    pub fn is(self, class: Class) -> bool {
        self.class == class as u8
    }

    pub fn set(&mut self, class: Class) {
        self.class = class as u8;
    }

    #[inline]
    pub fn is_content(self) -> bool {
        self.class <= Class::Modifier as u8
    }

    #[inline]
    pub fn has(self, mark: u8) -> bool {
        self.marks & mark != 0
    }
}
