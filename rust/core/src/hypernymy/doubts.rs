//! The signs that a match does not say what its pattern usually does, each with what it leaves of
//! the match's weight.

use super::grammar::{Class, Line, Phrase, Place, Word};
use super::usage::Usage;

/// The weight of a statement about a common noun or phrase that is written as a name.
pub const AS_NAME: f32 = 0.2;
/// A list that reaches this many tokens back from its broader phrase has often run into a clause.
const FAR: Place = 12;

/// The two phrases of a match.
#[derive(Clone, Copy)]
pub struct Reading {
    pub narrower: Phrase,
    pub broader: Phrase,
    pub stands: Stands,
    /// The broader phrase follows another: "a singer and *actor*".
    pub is_further: bool,
}

/// Where the narrower phrase stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Stands {
    /// "*Oaks* are trees"
    AsSubject,
    /// "*oaks* and other trees"
    Before,
    /// "trees such as *oaks*"
    After,
    /// "to *stroll* is to walk"
    AsVerb,
}

impl Reading {
    /// How far it says what a thing is a kind of.
    pub fn trust(self, line: &Line<'_>) -> f32 {
        let Self { narrower, broader, .. } = self;
        let head = line.at(broader.head);
        let is_common = line.knows_nouns
            && self.stands != Stands::AsVerb
            && !line.at(narrower.head).has(Word::CAPITAL);
        let of_any = product([
            // "he is an Italian", and titles
            (head.has(Word::CAPITAL) && !line.is(broader.head - 1, Class::Stop), 0.25),
            // "a wheel is a part of a car"
            (head.has(Word::RELATIONAL), 0.25),
            // "threats such as the spread of disease"
            (line.at(narrower.end).has(Word::OF), 0.25),
            // "nations that fight for independence, such as Angola"
            (self.stands == Stands::After && self.is_list() && line.is_complement(broader), 0.25),
            // "it is a dog, and cats fear it"
            (self.is_further && !line.is_divided(broader), 0.5),
        ]);
        if is_common { of_any * self.trust_in_common_noun(line) } else { of_any }
    }

    /// Whether words such as *including* stand between the phrases, as they do not after a title.
    fn is_list(self) -> bool {
        self.narrower.start > self.broader.end + 1
    }

    /// A name means one thing wherever it stands, but a common noun may not mean its kind.
    fn trust_in_common_noun(self, line: &Line<'_>) -> f32 {
        let Self { narrower, broader, stands, .. } = self;
        let (opener, after) = (line.at(narrower.start - 1), line.at(narrower.end));
        let [is_plural, of_plural] = [narrower, broader].map(|phrase| line.is_plural(phrase));
        let is_singled_out = opener.has(Word::DEICTIC)
            || narrower.start < narrower.head && line.at(narrower.start).has(Word::POINTING);
        let goes_on = after.is_content()
            || after.is(Class::Determiner)
            || after.is(Class::Preposition) && !after.has(Word::OF);
        product([
            // "this film is a mess", "the same animal or other tissues"
            (is_singled_out, if stands == Stands::AsSubject { 0.25 } else { 0.5 }),
            // "some birds are hunters"
            (stands == Stands::AsSubject && opener.has(Word::PARTIAL), 0.25),
            // "many countries, including support for the poor"
            (stands == Stands::After && goes_on, 0.5),
            // "taxes are a burden"
            (is_plural && !of_plural, 0.5),
            // "ills of our history, ... and other crimes"
            (stands == Stands::Before && broader.head - narrower.head > FAR, 0.5),
            // "gout is a disease, pain being its sign"
            (self.is_further && line.is(broader.start - 1, Class::Comma), 0.5),
        ])
    }

    /// How far what it says of the narrower phrase holds for the head alone, which has this `usage`.
    pub fn head_share(self, line: &Line<'_>, usage: Usage) -> f32 {
        let Phrase { start, head, .. } = self.narrower;
        let (first, before) = (line.at(start), line.at(head - 1));
        let has_capital = line.at(head).has(Word::CAPITAL);
        // Only a list before its pattern can begin in the middle of a clause.
        let is_modified = start < head && self.stands != Stands::Before;
        let is_qualified = is_modified && !has_capital && before.has(Word::LOOSE);
        let is_action =
            first.has(Word::GERUND) && first.has(Word::VERB) && first.is(Class::Modifier);
        product([
            // "aims such as reducing poverty"
            (is_modified && is_action, 0.1),
            // "bands such as the Eagles"
            (!usage.is_name() && has_capital && !before.is(Class::Stop), AS_NAME),
            // "a sea lion is a seal", "hazards such as heavy rain"
            (start < head && before.is(Class::Noun) || is_qualified, 0.5),
        ])
    }
}

fn product<const N: usize>(doubts: [(bool, f32); N]) -> f32 {
    doubts.iter().filter(|doubt| doubt.0).map(|doubt| doubt.1).product()
}
