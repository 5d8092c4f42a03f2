//! Reading the phrases that fill a pattern's two slots.

use super::line::{Line, Phrase, Place};
use super::template::{Slot, Step, Template};
use super::word::{Class, Word};

impl Template {
    /// Reads the phrases on both sides of it, if it fits around its anchor at `anchor`.
    #[inline]
    pub fn fill(&self, line: &Line<'_>, anchor: Place, sides: &mut [Vec<Phrase>; 2]) -> Option<()> {
        let (leading, trailing) = self.between.split_at(self.anchor);
        let start = match trailing {
            [_, later @ ..] => follow(later.iter(), line, anchor + 1, 1)?,
            [] => anchor,
        };
        let end = follow(leading.iter().rev(), line, anchor - 1, -1)? + 1;
        self.fill_around(line, end, start, sides)
    }

    /// [`fill`](Self::fill), once its fixed words have been found from `end` to `start`.
    fn fill_around(
        &self,
        line: &Line<'_>,
        end: Place,
        start: Place,
        [left, right]: &mut [Vec<Phrase>; 2],
    ) -> Option<()> {
        left.clear();
        right.clear();
        left.push(self.read_left(line, end).filter(|&phrase| takes(self.left, line, phrase))?);
        right.push(self.read_right(line, start).filter(|&phrase| takes(self.right, line, phrase))?);
        if self.left == Slot::Narrower {
            line.extend_before(left);
        }
        self.extend_right(line, left[0], right)?;

        let (first, last) = (left.last()?, right.last()?);
        let opens = |place: Place| follow(self.before.iter().rev(), line, place, -1);
        (first.start - 1..first.head).find_map(opens)?;
        follow(self.after.iter(), line, last.end, 1)?;
        if self.left == Slot::Subject {
            if line.is(end, Class::Comma) && line.is_enumeration(left[0], right) {
                return None;
            }
            if line.is(end, Class::Function)
                && !line.at(end).has(Word::COPULA)
                && line.is_plural(right[0])
            {
                line.extend_subjects(left);
            }
            if left.len() == 1 {
                left.extend(line.other_name(left[0]));
            }
        }
        let broader = if self.left.is_broader() { left } else { right };
        broader.extend(line.divided_by(broader[0]));
        Some(())
    }

    fn read_left(&self, line: &Line<'_>, end: Place) -> Option<Phrase> {
        match self.left {
            _ if self.right == Slot::Name => line.title_before(end),
            Slot::Narrower | Slot::Several | Slot::Name => line.phrase_before(end),
            Slot::Subject => line.subject(end),
            Slot::Broader | Slot::Plural => line.kind_before(end),
            Slot::NarrowerVerb | Slot::Gerund | Slot::BroaderVerb => line.verb(end - 1),
        }
    }

    fn read_right(&self, line: &Line<'_>, start: Place) -> Option<Phrase> {
        match self.right {
            Slot::Name => line.name_after(start),
            Slot::Narrower | Slot::Subject => line.item_after(start),
            Slot::Several => line.phrase_after(start),
            Slot::Broader | Slot::Plural => line.kind_after(start),
            Slot::NarrowerVerb | Slot::Gerund | Slot::BroaderVerb => line.verb(start),
        }
    }

    /// Reads on to the end of a list on the right, and checks it against the phrase on the left.
    fn extend_right(&self, line: &Line<'_>, left: Phrase, right: &mut Vec<Phrase>) -> Option<()> {
        match (self.left, self.right) {
            (_, Slot::Narrower) => {
                line.extend_after(right, Line::item_after);
                // Not after "metals *include*", which has its verb.
                if line.is(line.skip_padding(right[0].start - 1, -1), Class::Preposition) {
                    line.cut_before_verb(right, left);
                }
                line.drop_shared_modifiers(right);
            }
            (_, Slot::Several) => {
                line.extend_after(right, Line::phrase_after);
                line.is_plain_list(right).then_some(())?;
            }
            // A plural before a single name is more often a verb: "the band plays Berlin".
            (_, Slot::Name) if line.at(left.head).has(Word::PLURAL) => {
                line.extend_after(right, Line::name_after);
                right.get(1)?;
            }
            (_, Slot::Name) if line.may_modify(left, right[0]) => return None,
            (_, Slot::Name) if line.opens_clause(left, right[0]) => return None,
            (Slot::Subject, _) => {
                line.extend_after(right, Line::further_kind);
                // "a stage, radio and screen actor" is no stage.
                if line.at(right.last()?.head).has(Word::HUMAN) {
                    right.retain(|phrase| !line.at(phrase.head).has(Word::THING));
                }
            }
            _ => {}
        }
        Some(())
    }
}

/// Whether a phrase has the form that a slot asks for.
fn takes(slot: Slot, line: &Line<'_>, phrase: Phrase) -> bool {
    match slot {
        Slot::Plural => line.is_plural(phrase),
        Slot::Gerund => line.at(phrase.head).has(Word::GERUND),
        _ => true,
    }
}

/// Takes the steps from `place` in one direction, and gives the place after them.
#[inline(always)]
fn follow<'a>(
    steps: impl Iterator<Item = &'a Step>,
    line: &Line<'_>,
    mut place: Place,
    direction: Place,
) -> Option<Place> {
    for step in steps {
        if step.takes(line.at(place)) {
            place += direction;
        } else if !step.optional {
            return None;
        }
    }
    Some(place)
}
