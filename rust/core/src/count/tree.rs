//! One sentence's dependency tree, and the constructions in it.
//!
//! Universal Dependencies hangs a preposition, a copula and a conjunction on the content word.
//! spaCy's English labels make the first two heads. The constructions are the same for both.

use crate::corpus::{Corpus, NO_HEAD, Token, tag_letter, type_of};
use crate::{Error, Result};

/// What a word is to its head, in either set of labels.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Subject,
    Object,
    Copula,
    /// A preposition that hangs on its object, which is then a [`Nominal`](Self::Nominal).
    Case,
    Nominal,
    /// A preposition that heads its object, which is then a [`Complement`](Self::Complement).
    Preposition,
    Complement,
    Conjunct,
    Conjunction,
    /// A conjunction that comes after its head. Only a tree tells it from the other kind.
    LaterConjunction,
    Adjective,
    Adverb,
    Other,
}

impl Role {
    pub fn of(token: Token) -> Self {
        let tagged = |tag| tag_letter(token.pos) == tag;
        // The possessive 's is a case marker too, but no preposition.
        let is_preposition =
            || tagged("p") || token.pos.is_empty() && token.form.chars().all(char::is_alphabetic);
        let subtype = token.relation.bytes().position(|byte| byte == b':');
        match subtype.map_or(token.relation, |at| &token.relation[..at]) {
            "nsubj" | "nsubjpass" => Self::Subject,
            "obj" | "dobj" | "attr" | "acomp" => Self::Object,
            "cop" => Self::Copula,
            "case" if is_preposition() => Self::Case,
            "nmod" | "obl" => Self::Nominal,
            "prep" | "agent" | "dative" => Self::Preposition,
            "pobj" => Self::Complement,
            "conj" => Self::Conjunct,
            "cc" if token.relation != "cc:preconj" => Self::Conjunction,
            "amod" => Self::Adjective,
            "advmod" if tagged("r") => Self::Adverb,
            _ => Self::Other,
        }
    }
}

/// Words are known by their places in the sentence.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
}

const NOWHERE: u32 = u32::MAX;

struct Node {
    type_id: u32,
    role: Role,
    head: u32,
    /// The first dependent in each role.
    children: [u32; Role::Other as usize + 1],
    /// The next dependent of the same head in the same role.
    sibling: u32,
    /// The word from which the search for cycles first came here.
    reached_from: u32,
}

fn place(link: u32) -> Option<usize> {
    (link != NOWHERE).then_some(link as usize)
}

/// A preposition, and the word that its phrase modifies.
pub struct Phrase {
    pub head: usize,
    pub preposition: usize,
}

pub struct Clause {
    pub verb: usize,
    pub subject: Option<usize>,
    pub object: Option<usize>,
}

impl Tree {
    /// Becomes the tree of a line, or fails if it is not one. `roles` has each type's role.
    pub fn load(&mut self, corpus: &Corpus, roles: &[Role], line: usize) -> Result<()> {
        let span = corpus.line_span(line)?;
        let broken = |fault: String| -> Result<()> {
            let start = corpus.text(span.start..span.end.min(span.start + 8))?;
            Err(Error::Input(format!(
                "{}: the sentence that begins {start:?} has a broken tree: {fault}",
                corpus.source(line)?
            )))
        };
        let (tokens, offsets) = (corpus.tokens.get(span.clone())?, corpus.heads.get(span.clone())?);
        self.nodes.clear();
        for (word, (&token, &offset)) in tokens.iter().zip(offsets).enumerate() {
            if offset == NO_HEAD {
                return broken(format!("word {} has no head", word + 1));
            }
            let head = word.checked_add_signed(offset as isize).filter(|&head| head < span.len());
            let Some(head) = head else {
                return broken(format!("the head of word {} is outside the sentence", word + 1));
            };
            let role = roles[type_of(token)];
            let later = role == Role::Conjunction && head < word;
            self.nodes.push(Node {
                type_id: type_of(token) as u32,
                role: if later { Role::LaterConjunction } else { role },
                head: if offset == 0 { NOWHERE } else { head as u32 },
                children: [NOWHERE; _],
                sibling: NOWHERE,
                reached_from: NOWHERE,
            });
        }
        for word in (0..self.len()).rev() {
            if let Some(head) = self.head(word) {
                let role = self.role(word) as usize;
                let first = &mut self.nodes[head].children[role];
                self.nodes[word].sibling = std::mem::replace(first, word as u32);
            }
        }
        if self.has_cycle() { broken("its heads form a cycle".into()) } else { Ok(()) }
    }

    /// Climbs from each word until it meets an earlier climb, a root, or its own trail.
    fn has_cycle(&mut self) -> bool {
        (0..self.len() as u32).any(|start| {
            let mut at = start;
            while let Some(node) = self.nodes.get_mut(at as usize) {
                if node.reached_from != NOWHERE {
                    return node.reached_from == start;
                }
                (node.reached_from, at) = (start, node.head);
            }
            false
        })
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn type_of(&self, word: usize) -> usize {
        self.nodes[word].type_id as usize
    }

    #[inline]
    pub fn role(&self, word: usize) -> Role {
        self.nodes[word].role
    }

    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        place(self.nodes[word].head)
    }

    #[inline]
    fn child(&self, word: usize, role: Role) -> Option<usize> {
        place(self.nodes[word].children[role as usize])
    }

    /// The clause that `word` would head. After a copula, a bare predicate is the object.
    pub fn clause(&self, word: usize) -> Clause {
        let subject = self.child(word, Role::Subject);
        match self.child(word, Role::Copula) {
            Some(verb) => {
                let object = self.child(word, Role::Case).is_none().then_some(word);
                Clause { verb, subject, object }
            }
            None => Clause { verb: word, subject, object: self.child(word, Role::Object) },
        }
    }

    /// The prepositional phrase whose object is `word`, and which modifies a head.
    #[inline]
    pub fn phrase(&self, word: usize) -> Option<Phrase> {
        let head = self.head(word)?;
        match self.role(word) {
            Role::Nominal => Some(Phrase { head, preposition: self.child(word, Role::Case)? }),
            Role::Complement if self.role(head) == Role::Preposition => {
                Some(Phrase { head: self.head(head)?, preposition: head })
            }
            _ => None,
        }
    }

    /// The prepositional phrase whose object is `word`, and which follows a copula: "is in Rome".
    pub fn predicate_phrase(&self, word: usize) -> Option<Phrase> {
        let head = self.child(word, Role::Copula)?;
        Some(Phrase { head, preposition: self.child(word, Role::Case)? })
    }

    /// Whether `word` is the preposition of a [`phrase`](Self::phrase).
    #[inline]
    pub fn is_folded(&self, word: usize) -> bool {
        let object = match self.role(word) {
            Role::Case => self.head(word),
            Role::Preposition => self.child(word, Role::Complement),
            _ => None,
        };
        object
            .and_then(|object| self.phrase(object))
            .is_some_and(|phrase| phrase.preposition == word)
    }

    /// The conjunction between the conjunct `word` and its head. In a list it is the next one.
    pub fn conjunction(&self, word: usize) -> Option<usize> {
        const LONGEST_LIST: usize = 100;
        let head = self.head(word).filter(|_| self.role(word) == Role::Conjunct)?;
        let next =
            |&node: &usize| place(self.nodes[node].sibling).or(self.child(node, Role::Conjunct));
        let own =
            |node| self.child(node, Role::Conjunction).or(self.child(node, Role::LaterConjunction));
        self.child(word, Role::Conjunction)
            .or(self.child(head, Role::LaterConjunction))
            .or_else(|| std::iter::successors(Some(word), next).take(LONGEST_LIST).find_map(own))
    }
}
