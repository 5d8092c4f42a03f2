//! Words that turn a statement into its opposite.

use std::sync::LazyLock;

use hashbrown::HashSet;

/// In lower case, for the commonest languages of those that have stop lists.
const NEGATIONS: &str = "\
    not no never cannot none nobody nothing neither nor without \
    dont doesnt didnt isnt arent wasnt cant wont shouldnt wouldnt couldnt \
    nicht kein keine keinen keinem keiner keines nie niemals nichts ohne niet geen nooit \
    pas jamais aucun aucune rien sans non nunca jamás não nu \
    inte ikke ikkje aldrig aldri ei nem değil tidak bukan ez δεν μην не нет ни никогда \
    لا لم لن ليس לא 不 不是 不会 不能 没 没有";

pub(super) fn is_negation(form: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| NEGATIONS.split_whitespace().collect());
    let word = form.to_lowercase();
    WORDS.contains(&*word) || word.ends_with("n't") || word.ends_with("n’t")
}
