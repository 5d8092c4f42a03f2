//! Searching for a term's best partners.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::grammar::ENOUGH_USES;
use super::lexicon::Entry;
use super::model::Hypernymy;
use super::odds::{AS_VERBS, Parts, SAME_SENSE, Side};
use super::quotes::Tally;
use super::support::Support;
use super::term::Term;
use crate::Result;
use crate::measure::{Best, Hit, Role};
use crate::runtime::{Job, chunks};

/// The score below which answers are left out by default.
const LIKELY: f64 = 0.3;

#[derive(Clone, Copy, Deserialize)]
pub struct Search {
    /// The side of the pair that the query stands on.
    pub role: Role,
    pub k: usize,
    /// Above 0, it also leaves out pairs that rest on the inclusion of contexts alone.
    pub min_score: f64,
    pub min_count: u64,
    pub max_count: Option<u64>,
}

/// What mostly speaks for an answer.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// Sentences state it.
    Stated,
    /// The broader term is a shorter form of the narrower.
    Head,
    Inferred,
}

#[derive(Serialize)]
pub struct Answer {
    pub name: String,
    /// Its place among the candidates, if any were given.
    pub place: u32,
    pub score: f64,
    pub evidence: Basis,
    #[serde(flatten)]
    pub tally: Tally,
}

/// One search. It chooses from the first `known` of the model's terms, and then from `others`.
struct Searcher<'a> {
    model: &'a Hypernymy,
    query: &'a Term,
    how: &'a Search,
    known: usize,
    others: &'a [Term],
    /// The query's shorter forms that are among the known terms.
    forms: Vec<u32>,
    /// Whether each known term is the broader one of any link.
    kinds: &'a [bool],
    /// The share of the query's uses in which it is a verb.
    verb_share: f64,
    /// The support for the pair of the query and another term.
    support: &'a (dyn Fn(Entry) -> Result<Support> + Sync),
    job: &'a Job,
}

impl Hypernymy {
    /// The score below which an answer is probably wrong.
    pub fn min_score(&self) -> f64 {
        if self.settings.calibrated { LIKELY } else { 0.0 }
    }

    /// The best partners of `query` among `candidates`, or else among the model's terms.
    pub fn search(
        &self,
        query: &Term,
        how: &Search,
        candidates: Option<&[Term]>,
        job: &Job,
    ) -> Result<Vec<Answer>> {
        // These are read in full, and checking them at once is quicker than row by row.
        [&self.links.shares, &self.inward].iter().try_for_each(|matrix| matrix.load(job))?;
        if how.role == Role::Broader {
            self.similar.load(job)?;
        }
        let mut forms = Vec::new();
        if how.role == Role::Narrower && candidates.is_none() {
            forms = query.shorter_forms(&self.lexicon, self.settings.head());
        }
        // "The pooh" is read as "pooh".
        forms.dedup_by(|longer, form| longer.is_same(form));
        let (known, unseen): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|form| form.entry.own.is_some());
        let searcher = Searcher {
            model: self,
            query,
            how,
            known: if candidates.is_some() { 0 } else { self.lexicon.len() },
            others: candidates.unwrap_or(&unseen),
            forms: known.iter().filter_map(Term::number).collect(),
            support: match how.role {
                Role::Narrower => &self.support_from(query.entry)?,
                Role::Broader => &self.support_for(query.entry, job)?,
            },
            kinds: self.links.kinds()?,
            verb_share: self.verbs.share(query.entry.own),
            job,
        };
        // Most terms have nothing but inclusion to speak for them, which seldom reaches the top.
        let mut hits = searcher.best(false)?;
        let bar = Parts::most_by_inclusion(self.settings.calibrated);
        if how.min_score <= bar
            && hits.get(how.k.saturating_sub(1)).is_none_or(|last| last.score <= bar)
        {
            hits = searcher.best(true)?;
        }
        searcher.answers(&hits)
    }
}

impl Searcher<'_> {
    #[inline]
    fn pair<T>(&self, query: T, other: T) -> [T; 2] {
        if self.how.role == Role::Narrower { [query, other] } else { [other, query] }
    }

    #[inline]
    fn other(&self, place: u32) -> Option<&Term> {
        self.others.get((place as usize).checked_sub(self.known)?)
    }

    #[inline]
    fn entry(&self, place: u32) -> Entry {
        self.other(place).map_or_else(|| self.model.lexicon.entry(place), |term| term.entry)
    }

    fn term(&self, place: u32) -> Cow<'_, Term> {
        let Hypernymy { lexicon, settings, .. } = self.model;
        self.other(place).map_or_else(
            || Cow::Owned(Term::numbered(place, lexicon, settings.head())),
            Cow::Borrowed,
        )
    }

    /// The terms with the highest bounds are scored first, and then those that could beat them.
    fn best(&self, by_inclusion: bool) -> Result<Vec<Hit>> {
        let work = |run: Range<usize>| {
            let mut bounds = Vec::new();
            for id in
                (run.start as u32..run.end as u32).filter(|&id| by_inclusion || self.may_be(id))
            {
                bounds.extend(self.bound(id, by_inclusion)?.map(|score| Hit { id, score }));
            }
            Ok(bounds)
        };
        let mut bounds =
            self.job.map(chunks(0..self.known + self.others.len(), 1 << 14), work)?.concat();
        let mut best = Best::new(self.how.k.min(bounds.len()).max(1), false);
        let (mut rest, mut batch) = (&mut bounds[..], self.how.k.saturating_mul(2).max(32));
        while !rest.is_empty() {
            if batch < rest.len() {
                rest.select_nth_unstable_by(batch, |&a, &b| best.order(a, b));
            }
            let (next, later) = rest.split_at_mut(batch.min(rest.len()));
            let places: Vec<_> =
                next.iter().filter(|&&bound| best.admits(bound)).map(|bound| bound.id).collect();
            let terms: Vec<_> = places.iter().map(|&place| self.term(place)).collect();
            let pairs: Vec<_> = terms.iter().map(|other| self.pair(self.query, other)).collect();
            let supports =
                terms.iter().map(|other| (self.support)(other.entry)).collect::<Result<_>>()?;
            for (&id, parts) in places.iter().zip(self.model.complete(&pairs, supports, self.job)?)
            {
                let score = parts.score();
                if score > 0.0 && score >= self.how.min_score && self.may_answer(id, &parts) {
                    best.offer(Hit { id, score });
                }
            }
            best.trim();
            rest = if places.len() < next.len() { &mut [] } else { later };
            batch = batch.saturating_mul(2);
        }
        Ok(best.finish())
    }

    /// False for most of the terms that cannot be the broader one, and far quicker than a bound.
    #[inline]
    fn may_be(&self, place: u32) -> bool {
        self.how.role == Role::Broader
            || place as usize >= self.known
            || self.kinds[place as usize]
            || self.forms.contains(&place)
            || self.verb_share >= AS_VERBS && self.model.lexicon.phrase(place).is_none()
    }

    /// Unless it is a candidate, a word such as *example* is no answer. Nor is a broader phrase
    /// that was made up for one sentence, such as "sea island fauna".
    fn may_answer(&self, place: u32, parts: &Parts) -> bool {
        let Side { phrase, frequency, head_frequency, .. } = parts.broader;
        let is_made_up = self.how.role == Role::Narrower
            && phrase
            && frequency <= 1.0
            && head_frequency >= ENOUGH_USES as f64;
        let is_kind = self.other(place).is_some()
            || self.model.lexicon.traits(place).sortal > 0.0 && !is_made_up;
        is_kind || parts.by_form() || parts.as_verbs().is_some()
    }

    /// A score that the term at `place` cannot exceed, if it can be an answer.
    #[inline]
    fn bound(&self, place: u32, by_inclusion: bool) -> Result<Option<f64>> {
        let (Self { model, query, how, .. }, entry) = (self, self.entry(place));
        let frequency = entry.own.map_or(0, |term| model.lexicon.frequency(term));
        let is_query =
            self.other(place).map_or(entry.own == query.entry.own, |other| other.is_same(query));
        if is_query || !(how.min_count..=how.max_count.unwrap_or(u64::MAX)).contains(&frequency) {
            return Ok(None);
        }
        if self.is_form(place)
            || self.verb_share >= AS_VERBS
                && self.verb_share * model.verbs.share(entry.own) >= AS_VERBS
        {
            return Ok(Some(1.0));
        }
        let support = (self.support)(entry)?;
        let [u, v] = self.pair(query.entry, entry);
        if support == [0.0; 2] && !by_inclusion && (v.own.is_none() || v.own != model.humans.kind) {
            return Ok(None);
        }
        let inherited = model.linked_forms(u, v).next().map_or(0.0, |_| SAME_SENSE);
        let bound = Parts { inherited, ..model.best_case(u, v, support)? }.score() * (1.0 + 1e-9);
        Ok((bound >= how.min_score).then_some(bound))
    }

    /// Whether the broader term of the pair is a shorter form of the narrower.
    #[inline]
    fn is_form(&self, place: u32) -> bool {
        let may_be = match (self.other(place), self.how.role) {
            (Some(_), _) => true,
            (None, Role::Narrower) => self.forms.contains(&place),
            (None, Role::Broader) => self.model.lexicon.may_contain(place, &self.query.key),
        };
        may_be && {
            let other = self.term(place);
            let [whole, shorter] = self.pair(self.query, &other);
            whole.shortened_to(shorter, self.model.settings.head()).is_some()
        }
    }

    fn answers(&self, hits: &[Hit]) -> Result<Vec<Answer>> {
        // A row is summed in another order than a cell. Give the very bits that a pair would get.
        let terms: Vec<_> = hits.iter().map(|hit| self.term(hit.id)).collect();
        let pairs: Vec<_> = terms.iter().map(|other| self.pair(self.query, other)).collect();
        let mut answers = Vec::with_capacity(hits.len());
        for ((hit, other), parts) in
            hits.iter().zip(&terms).zip(self.model.parts(&pairs, self.job)?)
        {
            let [u, v] = self.pair(self.query.entry.own, other.entry.own);
            let tally =
                u.zip(v).map_or(Ok(Tally::default()), |(u, v)| self.model.links.tally([u, v]))?;
            let evidence = match (tally.sentences, parts.by_form()) {
                (1.., _) => Basis::Stated,
                (0, true) => Basis::Head,
                (0, false) => Basis::Inferred,
            };
            let name = other.name.clone();
            answers.push(Answer { name, place: hit.id, score: parts.score(), evidence, tally });
        }
        answers.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.place.cmp(&b.place)));
        Ok(answers)
    }
}
