//! Contexts from dependency trees.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::rows::{Alongside, count_rows};
use super::selection::has_pos;
use super::tree::{Phrase, Tree};
use super::{Counted, Plan};
use crate::corpus::{STOPPED, tag_letter};
use crate::runtime::{Access, chunks_by_cost};
use crate::words::{Interner, Lookup};
use crate::{Result, ensure};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// The rest of each construction that the word is in: `acknowledge_v+question_n`.
    Joint,
    /// One context for each arc, with prepositions folded in: `amod:prime`, `nsubj^-1:acknowledge`.
    Arcs,
}

impl Scheme {
    pub(super) fn count(self, plan: &Plan) -> Result<Counted> {
        let Plan { corpus, job, options, fixed, .. } = *plan;
        let remedy = "read CoNLL-U or spaCy text that has been parsed";
        ensure!(corpus.layers.dependencies, Input, "the corpus has no dependency layer: {remedy}");
        ensure!(
            corpus.layers.pos || self == Self::Arcs,
            Input,
            "the joint scheme needs a POS layer, which the corpus lacks"
        );

        job.begin("listing contexts", corpus.line_count() as u64);
        let list = |tree: &mut _, lines: Range<usize>| {
            let mut pairs = Pairs::default();
            job.advance(lines.len() as u64);
            for line in lines {
                Tree::load(tree, corpus, line)?;
                let mut sentence = Sentence { plan, tree, pairs: &mut pairs };
                (0..tree.types.len()).for_each(|word| match self {
                    Self::Joint => sentence.joint(word),
                    Self::Arcs => sentence.arc(word),
                });
            }
            Ok(pairs)
        };
        let (mut targets, mut contexts) =
            (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
        let (mut names, lines) = (Interner::new(corpus.types.len(), job)?, corpus.lines.load(job)?);
        let runs =
            chunks_by_cost(0..corpus.line_count(), 1 << 13, |line| lines[line + 1] - lines[line]);
        job.ordered(runs, Tree::default, list, |pairs| {
            let mut ids = Vec::with_capacity(pairs.targets.len());
            names.intern_all(
                pairs.targets.len(),
                |pair| &pairs.text[pairs.spans[pair].clone()],
                &mut ids,
            )?;
            targets.extend(&pairs.targets).and_then(|()| contexts.extend(&ids))
        })?;

        let names = names.finish();
        let mut frequencies = job.zeros::<u64>(Access::Random, names.len())?;
        contexts.iter().for_each(|&id| frequencies[id as usize] += 1);
        let choice = Choice::of_contexts(
            &names,
            &frequencies,
            fixed.contexts.as_ref(),
            options.min_count,
            options.max_contexts,
            job,
        )?;
        ensure!(
            !choice.words.is_empty(),
            Empty,
            "no dependency context occurs min_count={} times",
            options.min_count
        );
        contexts.iter_mut().for_each(|id| *id = choice.ids.verified()[*id as usize]);

        let around = Alongside { contexts: &contexts, width: choice.words.len() };
        let (pattern, cells) = count_rows(&targets, plan.rows.vocabulary.len(), &around, job)?;
        let (pruned, contexts) = (choice.pruned, choice.into_vocabulary(Lookup::default()));
        Ok(Counted { contexts, pruned, pattern, cells, denominator: 1, symmetric: false })
    }
}

/// Targets, each with the name of a context.
#[derive(Default)]
struct Pairs {
    targets: Vec<u32>,
    text: String,
    spans: Vec<Range<usize>>,
}

struct Sentence<'a, 'c> {
    plan: &'a Plan<'a>,
    tree: &'a Tree<'c>,
    pairs: &'a mut Pairs,
}

impl<'a> Sentence<'a, '_> {
    /// The pairs of the arc from `word` to its head.
    fn arc(&mut self, word: usize) {
        let tree = self.tree;
        let Some(head) = tree.heads[word] else { return };
        let is_preposition_of =
            |object: usize| tree.phrase(object).is_some_and(|it| it.preposition == word);
        let (head, label) = match tree.phrase(word) {
            Some(Phrase { head, preposition }) => {
                (head, format!("prep_{}", self.function_word(preposition)))
            }
            None if is_preposition_of(head) || tree.children(word).any(is_preposition_of) => return,
            None => (head, tree.tokens[word].relation.to_owned()),
        };
        if let Some(dependent) = self.name(word) {
            self.add(head, &[&label, ":", dependent]);
        }
        if let Some(head) = self.name(head) {
            self.add(word, &[&label, "^-1:", head]);
        }
    }

    /// The pairs of the clause that `word` heads and of the construction that attaches it.
    fn joint(&mut self, word: usize) {
        let tree = self.tree;
        if let Some((verb, subject, object)) = tree.clause(word) {
            let [s, v, o] = [subject, Some(verb), object].map(|it| self.tagged(it?));
            if let Some(subject) = subject.filter(|_| v.is_some()) {
                self.add_joined(subject, &v, &o);
            }
            if let Some(object) = object.filter(|_| v.is_some()) {
                self.add_joined(object, &s, &v);
            }
            self.add_joined(verb, &s, &o);
        }
        let Some(head) = tree.heads[word] else { return };
        if let Some(Phrase { head, preposition }) = tree.phrase(word) {
            let preposition = format!("{}_p", self.function_word(preposition));
            self.add_around(word, "", head, &format!("+{preposition}"));
            self.add_around(head, &format!("{preposition}+"), word, "");
        } else if let Some(conjunction) = tree.conjunction(word) {
            let conjunction = format!("{}_c+", self.function_word(conjunction));
            self.add_around(word, &conjunction, head, "");
            self.add_around(head, &conjunction, word, "");
        } else if tree.relation(word) == "amod"
            || tree.relation(word) == "advmod" && tree.has_tag(word, "r")
        {
            self.add_around(word, "", head, "");
            if tree.relation(word) == "amod" || tree.has_tag(head, "v") {
                self.add_around(head, "", word, "");
            }
        }
    }

    /// A word as the terms name it, unless they drop it as a context.
    fn name(&self, word: usize) -> Option<&'a str> {
        let (&Plan { corpus, table, .. }, type_id) = (self.plan, self.tree.types[word]);
        let term = table.of_type.verified()[type_id];
        (term < STOPPED && has_pos(corpus, type_id, &table.terms.context_pos))
            .then(|| table.name(term as usize))
    }

    /// `word_n`, or `pron` for any pronoun.
    fn tagged(&self, word: usize) -> Option<String> {
        let tag = tag_letter(self.tree.tokens[word].pos);
        if tag == "pron" {
            return Some(tag.into_owned());
        }
        self.name(word).map(|name| {
            if self.plan.table.terms.tag { name.to_owned() } else { format!("{name}_{tag}") }
        })
    }

    /// A preposition or conjunction, which is part of the relation and so passes every filter.
    fn function_word(&self, word: usize) -> String {
        self.plan.table.terms.spelling().fold(self.tree.tokens[word].form).into_owned()
    }

    fn add_around(&mut self, target: usize, before: &str, context: usize, after: &str) {
        if let Some(context) = self.tagged(context) {
            self.add(target, &[before, &context, after]);
        }
    }

    fn add_joined(&mut self, target: usize, first: &Option<String>, second: &Option<String>) {
        match (first, second) {
            (Some(first), Some(second)) => self.add(target, &[first, "+", second]),
            (Some(only), None) | (None, Some(only)) => self.add(target, &[only]),
            (None, None) => {}
        }
    }

    /// A rare target's pairs are listed too, since they count towards a context's frequency.
    fn add(&mut self, target: usize, context: &[&str]) {
        let (&Plan { corpus, table, .. }, type_id) = (self.plan, self.tree.types[target]);
        if table.of_type.verified()[type_id] < STOPPED
            && has_pos(corpus, type_id, &table.terms.target_pos)
        {
            let Pairs { targets, text, spans } = self.pairs;
            let start = text.len();
            text.extend(context.iter().copied());
            spans.push(start..text.len());
            targets.push(self.plan.rows.of_type.verified()[type_id]);
        }
    }
}
