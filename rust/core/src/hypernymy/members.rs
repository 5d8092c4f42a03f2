//! Whether a kind's members are names or common nouns.
//!
//! Films, bands and countries have names. A common noun that is said to be one is a title that has
//! lost its capital, or an accident of the pattern.

use super::lexicon::Entry;
use super::model::Hypernymy;
use crate::Result;
use crate::storage::remember;

/// Every kind starts with common nouns of this weight, so that a few names do not decide.
const ASSUMED: f32 = 1.0;

impl Hypernymy {
    /// Whether `u` is a common noun that must fit the members of `v`. Two human nouns always fit:
    /// most musicians that a text lists have names, and yet a drummer is one.
    pub(super) fn must_fit(&self, u: Entry, v: Entry) -> bool {
        let is_human = |entry: Entry| entry.head.is_some_and(|head| self.humans.has(head));
        let is_common = u.own.map_or(u.plain, |term| !self.lexicon.traits(term).is_name());
        self.settings.calibrated && is_common && !(is_human(u) && is_human(v))
    }

    /// The share of the terms stated to be a `kind` that are no names, the firmest counting most.
    pub(super) fn common_members(&self, kind: Entry) -> Result<f64> {
        let shares = remember(&self.common_members, || {
            let (pattern, direct) = (&self.links.shares.pattern, self.links.direct.all()?);
            let (kinds, mut sums) = (pattern.columns.all()?, vec![[ASSUMED; 2]; pattern.width]);
            for member in 0..pattern.height() {
                let is_common = !self.lexicon.traits(member as u32).is_name();
                for link in pattern.span(member..member + 1) {
                    let ([common, all], weight) =
                        (&mut sums[kinds[link] as usize], direct[link].powi(2));
                    *common += weight * f32::from(is_common);
                    *all += weight;
                }
            }
            Ok(sums.iter().map(|[common, all]| common / all).collect::<Vec<_>>())
        })?;
        Ok(kind.own.map_or(1.0, |term| shares[term as usize].into()))
    }
}
