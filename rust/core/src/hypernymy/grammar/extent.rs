//! Which of the words around a noun make one term with it.

use bytemuck::{Pod, Zeroable};

use super::line::{Line, Place};
use super::word::{Class, Word};

/// The most words in a term.
pub const LONGEST_TERM: usize = 5;

/// The terms that a head stands in, counted in words before it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Extent {
    /// "a famous *sea* lion", "the poet *John* Keats"
    pub firm: u8,
    /// 1 if one more word may belong to it, which only frequency can tell: "the *small* intestine".
    pub loose: u8,
    /// 1 if `of` and a bare noun follow: "a *body* of water".
    pub opens: u8,
    /// 1 if it is that bare noun, and names the kind: "a piece of *music*", but not "the spread of arms".
    pub closes: u8,
}

impl Extent {
    /// The head alone.
    pub const NONE: Self = Self { firm: 0, loose: 0, opens: 0, closes: 0 };

    pub fn longest(self) -> u8 {
        self.firm + self.loose
    }
}

impl Line<'_> {
    /// The extent of the English term whose head is at `head`.
    #[inline]
    pub(super) fn extent(&self, head: Place) -> Extent {
        let named = self.at(head).has(Word::CAPITAL);
        let belongs = |place: Place| {
            let word = self.at(place);
            let in_name = word.has(Word::CAPITAL) && (named || !self.is(place - 1, Class::Stop));
            word.is_content()
                && !self.joins(place - 1)
                && (in_name || !named && !word.has(Word::LOOSE | Word::ONLY_VERB))
        };
        let most = LONGEST_TERM as Place - 1;
        let firm = (1..=most).take_while(|back| belongs(head - back)).count() as Place;
        let opener = self.at(head - firm - 2);
        let opens_phrase = [Class::Determiner, Class::Preposition, Class::Stop, Class::Comma];
        let loose = !named
            && firm < 2
            && self.at(head - firm - 1).is_content()
            && !self.at(head - firm - 1).has(Word::POINTING)
            && opens_phrase.iter().any(|&class| opener.is(class))
            && !opener.has(Word::MODAL);
        Extent {
            firm: firm as u8,
            loose: loose.into(),
            opens: self.has_complement(head).into(),
            closes: (self.has_complement(head - 2)
                && self.at(head - 2).has(Word::TRANSPARENT | Word::DIVISION))
            .into(),
        }
    }

    #[inline]
    fn has_complement(&self, place: Place) -> bool {
        let is_common =
            |word: Word| word.is(Class::Noun) && !word.has(Word::CAPITAL | Word::RELATIONAL);
        self.at(place + 1).has(Word::OF)
            && is_common(self.at(place))
            && is_common(self.at(place + 2))
            && !self.is(place + 3, Class::Noun)
    }
}
