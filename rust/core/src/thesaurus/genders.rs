//! Function words that differ only in gender, and so count as one context.
//!
//! Otherwise the surest thing that a noun's contexts tell is its gender, and a father is more like
//! a departure than like a mother.

/// By language, the groups of forms. German's also span cases, whose forms the genders share.
const GROUPS: [(&str, &str); 6] = [
    ("dutch", "de/het deze/dit die/dat ons/onze elk/elke hij/zij"),
    (
        "french",
        "le/la/l' un/une son/sa mon/ma ton/ta ce/cet/cette de/du à/au il/elle ils/elles \
         quel/quelle aucun/aucune tout/toute tous/toutes",
    ),
    (
        "german",
        "der/die/das/dem/den/des ein/eine/einem/einen/einer/eines \
         sein/seine/seinem/seinen/seiner/seines ihr/ihre/ihrem/ihren/ihrer/ihres \
         mein/meine/meinem/meinen/meiner/meines dein/deine/deinem/deinen/deiner/deines \
         unser/unsere/unserem/unseren/unserer/unseres kein/keine/keinem/keinen/keiner/keines \
         diese/diesem/diesen/dieser/dieses jede/jedem/jeden/jeder/jedes \
         in/im/ins an/am/ans zu/zum/zur von/vom bei/beim",
    ),
    (
        "italian",
        "il/lo/la/l' i/gli/le un/uno/una/un' del/dello/della/dell' dei/degli/delle \
         al/allo/alla/all' ai/agli/alle dal/dallo/dalla/dall' dai/dagli/dalle \
         nel/nello/nella/nell' nei/negli/nelle sul/sullo/sulla/sull' sui/sugli/sulle \
         mio/mia tuo/tua suo/sua miei/mie suoi/sue questo/questa questi/queste",
    ),
    (
        "portuguese",
        "o/a os/as um/uma do/da dos/das no/na nos/nas ao/à aos/às pelo/pela pelos/pelas \
         meu/minha seu/sua seus/suas este/esta esse/essa ele/ela",
    ),
    (
        "spanish",
        "el/la los/las un/una unos/unas de/del a/al este/esta estos/estas ese/esa esos/esas \
         nuestro/nuestra él/ella",
    ),
];

pub fn groups(language: &str) -> impl Iterator<Item = &'static str> {
    let own = GROUPS.iter().find(|(name, _)| *name == language);
    own.into_iter().flat_map(|(_, groups)| groups.split_whitespace())
}
