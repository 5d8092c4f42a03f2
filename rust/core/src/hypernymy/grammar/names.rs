//! Reading an English name and the noun that introduces it: "the poet John Keats".

use super::extent::LONGEST_TERM;
use super::line::{Line, Phrase, Place};
use super::word::{Class, Word};

impl Word {
    /// Whether it is a common noun after which `next` may start a name.
    #[inline(always)]
    pub fn may_introduce(self, next: Self) -> bool {
        (next.has(Self::CAPITAL) | next.is(Class::Quote)) & self.is_title()
    }

    #[inline(always)]
    fn is_title(self) -> bool {
        self.is(Class::Noun) & !self.has(Self::CAPITAL | Self::LOOSE | Self::RELATIONAL)
    }
}

impl Line<'_> {
    /// The phrase that ends in a common noun just before `end`.
    pub fn title_before(&self, end: Place) -> Option<Phrase> {
        self.at(end - 1).is_title().then(|| self.phrase_before(end))?
    }

    /// Whether a noun may only say where a one-word name belongs, as in "of mouse Pax6" and
    /// "the mouse CNS".
    pub fn may_modify(&self, noun: Phrase, name: Phrase) -> bool {
        let (opener, after) = (self.at(noun.start - 1), self.at(name.end));
        // "a suggestive QTL on", "the mouse Pax6 genomic locus"
        let is_inside = opener.is_indefinite() && after.is_word() && !after.is(Class::Conjunction)
            || after.is(Class::Modifier)
                && !after.has(Word::LOOSE | Word::VERB)
                && self.is(name.end + 1, Class::Noun);
        let is_title =
            opener.is(Class::Determiner) && !is_inside && !self.at(name.head).has(Word::COMMON)
                || self.at(noun.head).has(Word::HUMAN)
                || self.is(name.start - 1, Class::Quote);
        name.start == name.head && !is_title
    }

    /// Whether a name is the subject of a clause about the noun: "a system *Microsoft* bought".
    pub fn opens_clause(&self, noun: Phrase, name: Phrase) -> bool {
        let (opener, after) = (self.at(noun.start - 1), self.at(name.end));
        let is_ranked = opener.has(Word::MORE) || self.at(noun.start).has(Word::RANKING);
        let may_be_verb = after.is_content()
            || after.is(Class::Function) && !after.has(Word::WHO | Word::WHICH | Word::COPULA);
        (opener.is_indefinite() || is_ranked) && may_be_verb
    }

    /// The words with capitals that start at `from`, or all the words in the quotes that open there.
    pub fn name_after(&self, from: Place) -> Option<Phrase> {
        let is_quoted = self.is(from, Class::Quote);
        let first = from + Place::from(is_quoted);
        let start = first + Place::from(self.at(first).has(Word::ARTICLE));
        let belongs = |&place: &Place| {
            let word = self.at(place);
            word.is_word() && (is_quoted || word.has(Word::CAPITAL))
        };
        let end = (start..=start + LONGEST_TERM as Place).find(|place| !belongs(place))?;
        let (head, after) = (self.at(end - 1), self.at(end));
        let is_whole = if is_quoted {
            // A comma or a full stop may stand inside the quotes.
            after.is(Class::Quote) || self.is(end + 1, Class::Quote)
        } else {
            // Not "the film *Keats's* life", "a young *Italian* poet" or "the poet *John* of Ayr"
            let goes_on = after.is(Class::Noun) && !after.has(Word::LOOSE)
                || after.is(Class::Hyphen)
                || after.has(Word::OF) && end == start + 1;
            head.is_content() && !head.has(Word::POSSESSIVE) && !goes_on
        };
        let is_name = end > start && self.at(start).has(Word::CAPITAL) && is_whole;
        is_name.then_some(Phrase { start, head: end - 1, end })
    }
}
