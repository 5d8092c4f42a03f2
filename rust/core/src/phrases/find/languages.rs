//! The function words that show where a noun phrase or a verb stands, and that link two nouns.

use crate::words::Language;

/// Each field is words in lower case, between spaces.
#[derive(Clone, Copy)]
pub struct Cues {
    /// A noun phrase follows these, and a verb often comes before them.
    pub determiners: &'static str,
    pub prepositions: &'static str,
    /// A verb follows these: subject pronouns, auxiliaries and particles.
    pub before_verbs: &'static str,
    /// These join the parts of ordinary terms: "rule *of* law".
    pub links: &'static str,
    /// These join the parts of names and of set phrases only: "Trinidad *and* Tobago".
    pub loose_links: &'static str,
    /// These may follow a link: "rights of *the* child".
    pub articles: &'static str,
    /// These count or point and so belong to no term. They act as determiners.
    pub pointers: &'static str,
    /// Function words that can begin a term.
    pub modifiers: &'static str,
    /// These follow verbs, and belong to no term.
    pub after_verbs: &'static str,
    /// These take the word before them into a term: "in *situ* hybridization".
    pub bound: &'static str,
    /// These belong to citations, and mark them as numbers do.
    pub citing: &'static str,
    /// The endings of adverbs and participles, which few nouns share.
    pub adverbs: &'static str,
    pub participles: &'static str,
}

const ENGLISH: Cues = Cues {
    determiners: "a an the its their his her our your my these this those each every any some",
    prepositions: "of in on for with by from at into between against through among within under",
    before_verbs: "to be is are was were been being has have had not can cannot could may might \
        will would shall should must do does did he she it they we you i who which also",
    links: "of",
    loose_links: "and & for on",
    articles: "the",
    pointers: "one two three four five six seven eight nine ten twenty thirty forty fifty hundred \
        cent percent last next past recent previous following certain various different numerous particular \
        important whole entire",
    modifiers: "least",
    after_verbs: "that ago together away",
    bound: "situ vitro vivo silico utero",
    citing: "et al ibid cf pp",
    adverbs: "ly",
    participles: "ed",
};

const FRENCH: Cues = Cues {
    determiners: "le la les l' un une des du ce cet cette ces mon ma mes ton ta tes son sa ses \
        notre nos votre vos leur leurs chaque quelque quelques",
    prepositions: "de d' au aux dans sur sous avec par chez entre vers contre",
    before_verbs: "je j' tu il elle on nous vous ils elles se s' ne n' me m' te t' lui y qui pas \
        a ai as ont avait avais avaient avoir eût est était étaient être été fut sont suis",
    links: "de d' du des",
    loose_links: "à au aux en et",
    articles: "la l'",
    pointers: "deux trois quatre cinq six sept huit dix douze quinze vingt trente quarante \
        cinquante cent mille certain certaine certains certaines",
    adverbs: "ment",
    ..NONE
};

const NONE: Cues = Cues {
    determiners: "",
    prepositions: "",
    before_verbs: "",
    links: "",
    loose_links: "",
    articles: "",
    pointers: "",
    modifiers: "",
    after_verbs: "",
    bound: "",
    citing: "",
    adverbs: "",
    participles: "",
};

/// A language that has none of these is served by its function words alone.
pub fn cues(language: Option<Language>) -> Cues {
    match language.map_or("", |language| language.name) {
        "english" => ENGLISH,
        "french" => FRENCH,
        "german" => Cues {
            determiners: "der die das den dem des ein eine einen einem einer eines sein seine \
                seinen seinem seiner ihre ihren ihrem ihrer diese dieser diesem diesen",
            prepositions: "in im am an auf aus bei beim für mit nach von vom vor zum zur über",
            before_verbs: "ich du er sie es wir man zu nicht sich",
            loose_links: "der des von für und",
            pointers: "zwei drei vier fünf sechs zehn zwanzig hundert",
            ..NONE
        },
        "dutch" => Cues {
            determiners: "de het een deze dit zijn haar hun onze",
            prepositions: "van in op met voor aan bij door uit over naar",
            before_verbs: "ik je hij zij ze we wij te niet is wordt worden werd kan moet",
            links: "van",
            loose_links: "en voor",
            articles: "de het",
            ..NONE
        },
        "spanish" => Cues {
            determiners: "el la los las un una su sus este esta estos estas",
            prepositions: "de del al en con por sobre entre",
            before_verbs: "se no le me que ha han había fue es son está puede",
            links: "de del",
            loose_links: "y en para",
            articles: "la los las",
            adverbs: "mente",
            ..NONE
        },
        "catalan" => Cues {
            determiners: "el la els les l' un una aquest aquesta",
            prepositions: "de d' del dels al als en amb",
            before_verbs: "es s' no li que ha han va van és són pot",
            links: "de d' del dels",
            loose_links: "i",
            articles: "la les l'",
            ..NONE
        },
        "portuguese" => Cues {
            determiners: "o a os as um uma seu sua este esta",
            prepositions: "de do da dos das em no na nos nas com por pelo pela ao",
            before_verbs: "se não que ele ela foi é são tem está pode ser",
            links: "de do da dos das",
            loose_links: "e em",
            adverbs: "mente",
            ..NONE
        },
        "italian" => Cues {
            determiners: "il lo la i gli le l' un una uno un' suo sua questo questa",
            prepositions: "di del della dei degli delle dell' al alla nel nella in con dal dalla",
            before_verbs: "si non che mi ci ha hanno è sono era può essere",
            links: "di d' del dello della dei degli delle dell'",
            loose_links: "e da a",
            adverbs: "mente",
            ..NONE
        },
        "romanian" => Cues { links: "de", loose_links: "și şi al", ..NONE },
        "swedish" => Cues { loose_links: "av för och", ..NONE },
        "danish" | "norwegian" => Cues { loose_links: "af av for og", ..NONE },
        "greek" => Cues { loose_links: "του της των", ..NONE },
        _ => NONE,
    }
}
