//! The little words that French, Italian and Catalan write onto their neighbours.

/// By language code: what loses its vowel, and takes an apostrophe, before the next word.
pub const ELIDED: [(&str, &str); 3] = [
    ("fr", "l' d' j' m' n' s' t' c' ç' qu' jusqu' lorsqu' puisqu' quoiqu'"),
    (
        "it",
        "l' d' m' n' s' t' c' v' gl' ch' un' all' coll' dall' dell' nell' sull' agl' dagl' degl' \
         negl' sugl' quest' quell' quant' tutt' nessun' ciascun' qualcos' nient' senz' anch' com' \
         cos' dov' quand'",
    ),
    ("ca", "l' d' m' n' s' t' 'l 'ls 'm 'n 'ns 't"),
];
