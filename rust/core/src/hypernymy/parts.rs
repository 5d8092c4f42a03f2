//! Gathering the evidence for a pair of terms.

use super::lexicon::{Entry, Traits};
use super::model::Hypernymy;
use super::odds::{FormParts, Parts, SAME_SENSE, Side};
use super::support::Support;
use super::term::{Shortening, Term};
use super::verbs::VerbParts;
use crate::Result;
use crate::runtime::Job;

impl Hypernymy {
    /// The parts of each `[narrower, broader]` pair's score.
    pub fn parts(&self, pairs: &[[&Term; 2]], job: &Job) -> Result<Vec<Parts>> {
        self.complete(pairs, self.forward(pairs, job)?, job)
    }

    fn forward(&self, pairs: &[[&Term; 2]], job: &Job) -> Result<Vec<Support>> {
        let forward: Vec<_> = pairs.iter().map(|[u, v]| (u.entry, v.entry.own)).collect();
        self.supports(&forward, job)
    }

    /// The parts, where each pair's support is known.
    pub(super) fn complete(
        &self,
        pairs: &[[&Term; 2]],
        supports: Vec<Support>,
        job: &Job,
    ) -> Result<Vec<Parts>> {
        let (mut parts, head) = (self.own_parts(pairs, supports, job)?, self.settings.head());
        // Lung cancer is cancer, and so what cancer is stated to be.
        let mut steps = Vec::new();
        for (place, [u, v]) in pairs.iter().enumerate() {
            for form in self.linked_forms(u.entry, v.entry) {
                let form = Term::numbered(form, &self.lexicon, head);
                if let Some(how) = u.shortened_to(&form, head) {
                    steps.push((place, self.form(u.entry, form.entry, how).trust(), form));
                }
            }
        }
        if !steps.is_empty() {
            let onward: Vec<_> =
                steps.iter().map(|(place, _, form)| [form, pairs[*place][1]]).collect();
            let onward = self.own_parts(&onward, self.forward(&onward, job)?, job)?;
            for (&(place, trust, _), step) in steps.iter().zip(onward) {
                if step.support > 0.0 && step.as_verbs().is_none() && !parts[place].sisters {
                    let inherited = &mut parts[place].inherited;
                    *inherited = inherited.max(SAME_SENSE * trust * step.score());
                }
            }
        }
        Ok(parts)
    }

    /// The shorter forms of `u` that are linked to `v`.
    #[inline]
    pub(super) fn linked_forms(&self, u: Entry, v: Entry) -> impl Iterator<Item = u32> {
        let is_linked = move |&form: &u32| v.own.is_some_and(|v| self.links.has([form, v]));
        self.lexicon.forms(u.shorter).filter(is_linked)
    }

    /// The parts, without what a phrase inherits.
    fn own_parts(
        &self,
        pairs: &[[&Term; 2]],
        supports: Vec<Support>,
        job: &Job,
    ) -> Result<Vec<Parts>> {
        let is_kind = |term: &u32| self.links.totals(*term)[1] > 0.0;
        let backward: Vec<_> =
            pairs.iter().map(|[u, v]| (v.entry, u.entry.own.filter(is_kind))).collect();
        let reverses = self.supports(&backward, job)?;

        let gather = |([u, v], (support, [own, lent])): (&[&Term; 2], (Support, Support))| {
            let shortening = u.shortened_to(v, self.settings.head());
            // Clothing is no kind of "thing": letters count only if they name a kind.
            let is_kind = v.entry.own.is_none() || self.traits(v.entry.own).sortal > 0.0;
            let shortening = shortening
                .filter(|&how| how != Shortening::Letters || self.settings.calibrated && is_kind);
            let words = u.entry.own.zip(v.entry.own);
            let best = self.best_case(u.entry, v.entry, support)?;
            let share_head = u.entry.head.is_some() && u.entry.head == v.entry.head;
            Ok(Parts {
                sisters: share_head
                    && best.broader.phrase
                    && shortening.is_none()
                    && best.stated == 0.0,
                reverse: own + lent,
                reverse_lent: lent,
                inclusion: self.inclusion(u.entry, v.entry)?,
                form: shortening.map(|how| self.form(u.entry, v.entry, how)),
                verbs: words.map_or(Ok(None), |(u, v)| self.verb_parts([u, v]))?,
                ..best
            })
        };
        pairs.iter().zip(supports.into_iter().zip(reverses)).map(gather).collect()
    }

    fn verb_parts(&self, pair: [u32; 2]) -> Result<Option<VerbParts>> {
        let Some(parts) = self.verbs.parts(pair)? else { return Ok(None) };
        // "A sacrifice is a show" is about the nouns. Only those links have a share.
        let of_verbs = self.links.shares.get(pair[0] as usize, pair[1])? == 0.0;
        let stated = if of_verbs { self.links.stated(pair)?.into() } else { 0.0 };
        Ok(Some(VerbParts { stated, ..parts }))
    }

    /// The measure `bal_prec` of the two heads' contexts.
    fn inclusion(&self, u: Entry, v: Entry) -> Result<f64> {
        let (Some(u), Some(v)) = (u.head, v.head) else { return Ok(0.0) };
        let [[shared, total], [other_shared, other_total]] = self.contexts.overlap([u, v])?;
        let lin = (shared + other_shared) / (total + other_total);
        Ok(if shared > 0.0 { (lin * shared / total).sqrt() } else { 0.0 })
    }

    /// The parts of two nouns' score, with those that are expensive to compute at their best.
    #[inline]
    pub(super) fn best_case(&self, u: Entry, v: Entry, [own, lent]: Support) -> Result<Parts> {
        let stated = u.own.zip(v.own).map_or(Ok(0.0), |(u, v)| self.links.stated([u, v]))?;
        let (narrower, broader) = (self.side(u), self.side(v));
        let [as_member, as_kind] = [broader.as_member, broader.as_kind].map(|total| 1.0 + total);
        let uses = narrower.head_frequency + broader.head_frequency;
        Ok(Parts {
            stated: stated.into(),
            support: own + lent,
            lent,
            reverse: 0.0,
            reverse_lent: 0.0,
            generality: (as_kind / as_member / as_member.sqrt()).sqrt().min(1.0),
            inclusion: 1.0,
            commonness: broader.head_frequency / uses.max(1.0),
            narrower,
            broader,
            form: None,
            inherited: 0.0,
            sisters: false,
            human: v
                .own
                .filter(|&v| self.humans.kind == Some(v))
                .map(|_| self.humanity(u))
                .transpose()?,
            verbs: None,
            lenders: self.settings.linked_words as f64,
            calibrated: self.settings.calibrated,
        })
    }

    #[inline]
    fn side(&self, entry: Entry) -> Side {
        let frequency =
            |term: Option<u32>| term.map_or(0.0, |term| self.lexicon.frequency(term) as f64);
        let [as_member, as_kind] =
            entry.own.map_or([0.0; 2], |term| self.links.totals(term).map(f64::from));
        Side {
            frequency: frequency(entry.own),
            head_frequency: frequency(entry.head),
            as_member,
            as_kind,
            capitals: self.traits(entry.own.or(entry.head).or(entry.first)).capitals.into(),
            // Searches leave out the terms that have none, but a pair that is asked about is scored.
            sortal: Some(self.traits(entry.own).sortal)
                .filter(|&sortal| sortal > 0.0)
                .map_or(1.0, f64::from),
            phrase: entry.own.is_none() || entry.shorter.is_some(),
        }
    }

    #[inline]
    pub(super) fn traits(&self, term: Option<u32>) -> Traits {
        term.map_or_else(Traits::default, |term| self.lexicon.traits(term))
    }

    /// The evidence on whether a term is a kind of its shorter form.
    fn form(&self, whole: Entry, shorter: Entry, how: Shortening) -> FormParts {
        // The text says whether a sea lion is a lion, and so whether a young sea lion is.
        let forms = self.lexicon.forms(whole.own.or(whole.shorter));
        let phrase = forms.take_while(|&term| self.lexicon.phrase(term).is_some()).last();
        let judged = phrase.filter(|_| how == Shortening::Head);
        let is_rivalled =
            |&phrase: &u32| !shorter.own.is_some_and(|head| self.links.has([phrase, head]));
        let own = self.traits(judged);
        let head = match how {
            Shortening::Phrase => self.traits(whole.head),
            Shortening::Head => self.traits(whole.head.and(shorter.own)),
            Shortening::Letters => self.traits(shorter.own),
        };
        let named = whole.own.or(phrase).map_or(head, |term| self.lexicon.traits(term)).is_name()
            || self.traits(whole.first).is_name();
        FormParts {
            letters: how == Shortening::Letters,
            phrase: how == Shortening::Phrase,
            seen: shorter.own.is_some(),
            named,
            // An unknown word at the end of a name is a name too.
            head_capitals: if named && whole.head.is_none() { 1.0 } else { head.capitals.into() },
            frequency: whole.own.map_or(0.0, |term| self.lexicon.frequency(term) as f64),
            rivals: judged
                .filter(is_rivalled)
                .map_or(0.0, |phrase| self.links.totals(phrase)[0].into()),
            names_of_kind: head.for_head.into(),
            other_names: head.against_head.into(),
            echoed: own.for_head.into(),
            repeated: own.against_head.into(),
        }
    }

    /// How far what is stated of a phrase's shorter form holds for the phrase.
    #[inline]
    pub(super) fn inheritance(&self, entry: Entry) -> f64 {
        // What is said of other Smiths is a fair guess for Adam Smith, who is no smith.
        match entry
            .head
            .filter(|&head| entry.shorter == Some(head) && !self.lexicon.traits(head).is_name())
        {
            Some(head) => self.form(entry, self.lexicon.entry(head), Shortening::Head).trust(),
            None => 1.0,
        }
    }
}
