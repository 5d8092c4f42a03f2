//! Contexts from dependency trees.

mod lexicon;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::lexicon::Lexicon;
use super::choice::Choice;
use super::rows::{Alongside, count_rows};
use super::tree::{Clause, Phrase, Role, Tree};
use super::{Counted, Matrix, Plan};
use crate::runtime::{Access, chunks_by_cost};
use crate::words::{Interner, Lookup};
use crate::{Result, ensure};

/// About how many tokens a thread lists the contexts of at a time.
const RUN: u64 = 1 << 13;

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
            "the corpus has no POS layer, which the joint scheme needs: use the arc scheme"
        );

        job.begin("listing contexts", corpus.line_count() as u64);
        let lexicon = &Lexicon::new(plan, self)?;
        let list = |tree: &mut _, lines: Range<usize>| {
            let mut pairs = Pairs::with_capacity(2 * RUN as usize + 256);
            job.advance(lines.len() as u64);
            for line in lines {
                Tree::load(tree, corpus, &lexicon.roles, line)?;
                let mut sentence = Sentence { lexicon, tree, pairs: &mut pairs };
                (0..tree.len()).for_each(|word| match self {
                    Self::Joint => sentence.joint(word),
                    Self::Arcs => sentence.arc(word),
                });
            }
            Ok(pairs)
        };
        let (mut targets, mut contexts) =
            (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
        let (mut names, lines) =
            (Interner::new(2 * corpus.types.len(), job)?, corpus.lines.load(job)?);
        let runs =
            chunks_by_cost(0..corpus.line_count(), RUN, |line| lines[line + 1] - lines[line]);
        job.ordered_with(runs, Tree::default, list, |pairs| {
            let mut ids = Vec::with_capacity(pairs.targets.len());
            names.intern_all(
                pairs.targets.len(),
                |pair| &pairs.text[pairs.spans[pair].clone()],
                &mut ids,
            )?;
            targets.extend(&pairs.targets).and_then(|()| contexts.extend(&ids))
        })?;

        let names = names.finish();
        ensure!(
            !names.is_empty(),
            Empty,
            "no word has a dependency context: the terms filter them all out, or the relations are \
             not those of Universal Dependencies or spaCy's English models"
        );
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
            "no dependency context occurs min_count={} times: lower min_count",
            options.min_count
        );
        contexts.iter_mut().for_each(|id| *id = choice.ids.verified()[*id as usize]);

        let around = Alongside { contexts: &contexts, width: choice.words.len() };
        let matrix = Matrix::Plain(count_rows(&targets, plan.rows.vocabulary.len(), &around, job)?);
        let (pruned, contexts) = (choice.pruned, choice.into_vocabulary(Lookup::default()));
        Ok(Counted { contexts, pruned, matrix, denominator: 1, symmetric: false })
    }
}

/// Targets, each with the name of a context.
struct Pairs {
    targets: Vec<u32>,
    text: String,
    spans: Vec<Range<usize>>,
}

impl Pairs {
    fn with_capacity(pairs: usize) -> Self {
        let (targets, spans) = (Vec::with_capacity(pairs), Vec::with_capacity(pairs));
        Self { targets, text: String::with_capacity(16 * pairs), spans }
    }
}

struct Sentence<'a> {
    lexicon: &'a Lexicon,
    tree: &'a Tree,
    pairs: &'a mut Pairs,
}

impl<'a> Sentence<'a> {
    /// The pairs of the arc from `word` to its head.
    fn arc(&mut self, word: usize) {
        let (head, label) = match (self.tree.phrase(word), self.tree.head(word)) {
            (Some(Phrase { head, preposition }), _) => (head, self.link(preposition)),
            (None, Some(head)) if !self.tree.is_folded(word) => {
                (head, self.lexicon.relation(self.tree.type_of(word)))
            }
            _ => return,
        };
        if let Some(dependent) = self.name(word) {
            self.add(head, [label, ":", dependent]);
        }
        if let Some(head) = self.name(head) {
            self.add(word, [label, "^-1:", head]);
        }
    }

    /// The pairs of the clause that `word` heads and of the construction that attaches it.
    fn joint(&mut self, word: usize) {
        let tree = self.tree;
        self.clause(&tree.clause(word));
        if let Some(Phrase { head, preposition }) =
            tree.phrase(word).or_else(|| tree.predicate_phrase(word))
        {
            let preposition = self.link(preposition);
            self.name(head).into_iter().for_each(|name| self.add(word, [name, "+", preposition]));
            self.name(word).into_iter().for_each(|name| self.add(head, [preposition, "+", name]));
        }
        let Some(head) = tree.head(word) else { return };
        let (before, mutual) = match (tree.conjunction(word), tree.role(word)) {
            (Some(conjunction), _) => ([self.link(conjunction), "+"], true),
            (_, Role::Adjective) => (["", ""], true),
            (_, Role::Adverb) => (["", ""], self.is_verb(head)),
            _ => return,
        };
        if let Some(name) = self.name(head) {
            self.add(word, [before[0], before[1], name]);
        }
        if let Some(name) = self.name(word).filter(|_| mutual) {
            self.add(head, [before[0], before[1], name]);
        }
    }

    /// The verb and its arguments each get the others, of which a filter may leave one or none.
    fn clause(&mut self, &Clause { verb, subject, object }: &Clause) {
        if !self.is_verb(verb) {
            return;
        }
        let [s, v, o] = [subject, Some(verb), object].map(|place| self.name(place?));
        let with_verb = |argument: Option<usize>| argument.filter(|_| v.is_some());
        for others in [(with_verb(subject), v, o), (with_verb(object), s, v), (Some(verb), s, o)] {
            match others {
                (Some(target), Some(first), Some(second)) => self.add(target, [first, "+", second]),
                (Some(target), Some(only), None) | (Some(target), None, Some(only)) => {
                    self.add(target, [only, "", ""]);
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn name(&self, word: usize) -> Option<&'a str> {
        self.lexicon.name(self.tree.type_of(word))
    }

    fn link(&self, word: usize) -> &'a str {
        self.lexicon.link(self.tree.type_of(word))
    }

    fn is_verb(&self, word: usize) -> bool {
        self.lexicon.entry(self.tree.type_of(word)).is_verb
    }

    /// A rare target's pairs are listed too, since they count towards a context's frequency.
    #[inline(always)]
    fn add(&mut self, target: usize, [first, joint, second]: [&str; 3]) {
        if let Some(row) = self.lexicon.entry(self.tree.type_of(target)).row {
            let Pairs { targets, text, spans } = self.pairs;
            let start = text.len();
            text.push_str(first);
            text.push_str(joint);
            text.push_str(second);
            spans.push(start..text.len());
            targets.push(row);
        }
    }
}
