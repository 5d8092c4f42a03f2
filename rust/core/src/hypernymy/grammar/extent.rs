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
    /// How many more may belong to it, which only frequency can tell: "the *small* intestine",
    /// "the *least developed* countries".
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
            let is_firm = || {
                !word.has(Word::LOOSE | Word::ONLY_VERB)
                    || word.has(Word::TRANSITIVE) && self.excludes_verb(place)
            };
            word.is_content() && !self.joins(place - 1) && (in_name || !named && is_firm())
        };
        let most = LONGEST_TERM as Place - 1;
        let firm = (1..=most).take_while(|back| belongs(head - back)).count() as Place;
        let opener = self.at(head - firm - 2);
        let opens_phrase = [Class::Determiner, Class::Preposition, Class::Stop, Class::Comma];
        // "they sell *board* games"
        let follows_verb = opener.is_content() && self.at(head - firm - 1).has(Word::TRANSITIVE);
        let loose = !named
            && firm < 2
            && self.at(head - firm - 1).is_content()
            && !self.at(head - firm - 1).has(Word::POINTING)
            && (follows_verb || opens_phrase.iter().any(|&class| opener.is(class)))
            && !opener.has(Word::MODAL);
        let length = firm + Place::from(loose);
        let is_denied = (1..most).contains(&length)
            && self.at(head - length - 1).denies(self.at(head - length));
        Extent {
            firm: firm as u8,
            loose: u8::from(loose) + u8::from(is_denied),
            opens: self.has_complement(head).into(),
            closes: (self.has_complement(head - 2)
                && self.at(head - 2).has(Word::TRANSPARENT | Word::DIVISION))
            .into(),
        }
    }

    /// Whether a sentence opens by saying what the words from `start` to `head` are.
    #[inline]
    pub fn is_defined(&self, start: Place, head: Place) -> bool {
        let opener = start - 1 - Place::from(self.at(start - 1).is_indefinite());
        self.at(head + 1).has(Word::COPULA)
            && self.at(head + 2).is_indefinite()
            && self.is(opener, Class::Stop)
    }

    /// Whether the words before `place` leave no room for a verb there: "a popular *board* game".
    fn excludes_verb(&self, place: Place) -> bool {
        let before = self.at(place - 1);
        let governs_noun = before.is(Class::Preposition)
            && !before.has(Word::MODAL)
            && !self.at(place).has(Word::PARTICIPLE);
        before.has(Word::ARTICLE)
            || governs_noun
            || before.is(Class::Modifier) && self.at(place - 2).has(Word::ARTICLE)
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
