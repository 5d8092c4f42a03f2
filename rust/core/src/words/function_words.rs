//! The closed word classes that NLTK's stop lists leave out, and the content words that they have.

/// By language code: more articles, pronouns, prepositions, conjunctions, auxiliaries and particles.
pub const MORE: [(&str, &str); 16] = [
    (
        "en",
        "aboard across along alongside already also although always amid among amongst another \
         anybody anyone anything anywhere around behind beneath beside besides beyond cannot can't \
         could could've despite e.g. either else elsewhere enough etc even ever every everybody \
         everyone everything everywhere furthermore hence here's however how's i.e. indeed inside \
         instead least less let's many may might might've moreover much must must've neither never \
         nevertheless nobody none nonetheless nothing nowhere often oneself onto others otherwise \
         ought outside per perhaps quite rather several shall since somebody someone something \
         sometimes somewhere still that'd that's thee thereby therefore thereof there'd there'll \
         there's thou though throughout thus thy till toward towards unless unlike unto upon us \
         versus via vs whatever what's whenever whereas whereby wherein where's wherever whether \
         whichever whilst whoever who'd who'll who's whose who've within without would would've yet \
         ain't almost",
    ),
    (
        "fr",
        "a afin ailleurs ainsi alors après assez aucun aucune auprès auquel aussi autant autour autre \
         autres auxquelles auxquels avant avoir beaucoup bien ça car ceci cela celle celle-ci celles \
         celles-ci celui celui-ci cependant cet cette ceux ceux-ci chacun chacune chaque chez ci \
         comme comment contre déjà depuis dès desquelles desquels devant doit doivent donc dont \
         duquel durant elle-même elles encore enfin entre envers être eux-mêmes hors ici jamais \
         jusque là laquelle lequel lesquelles lesquels leurs lors lorsque lui-même malgré mêmes \
         moi-même moins ni non où parce parmi pendant peu peut peut-être peuvent plus plusieurs \
         pourquoi pourtant presque puis puisque quand quant quel quelle quelles quelque quelques \
         quelqu'un quels quoi quoique rien sans selon si sinon soi sous tandis tant tel telle telles \
         tels toujours tous tout toute toutefois toutes très trop vers voici voilà",
    ),
    (
        "de",
        "ab allerdings ans aufs außer außerdem beide beiden beim bereits bevor bzw dabei dadurch dafür \
         dagegen daher daran darauf daraus darf darin darüber darum davon denen dennoch deren deshalb \
         d.h. dürfen durfte eben ehe eher entlang erst etwa fast gar gegenüber gehabt geworden habt \
         hast hätte hätten her immer innerhalb ja je jedoch jemand kannst kaum konnte konnten könnten \
         mag mal mehr möchte müssen mussten müsste neben nachdem nein nie niemand obwohl schon sei \
         seid seien seit sobald sogar sollen sollten sowie sowohl statt trotz trotzdem ums unserer \
         unsre viele vielen vielleicht wann ward wäre wären warum weder wegen wem wen wer willst wobei \
         wohl wollten worden wurde wurden z.b. zwar",
    ),
    (
        "it",
        "alcune alcuni allora altra altre altri altro ancora attraverso avere ce ciò circa così dopo \
         durante essa esse essere essi esso fino fra già invece me mentre molto né nessuno oltre ogni \
         oppure pero però poi possono presso può qualche quali quando quei quel quindi sé sempre senza \
         solo sopra sotto stata state stati stato stesso tale te tutta tutte verso",
    ),
    (
        "es",
        "ahí allí alguna alguno algún aquel aquella aquellas aquello aquellos aquí así aun aún aunque \
         bajo cada cómo cuál cuales cuya cuyo debe después dónde haber hacia mediante menos mientras \
         misma mismo ninguna ningún nunca pues puede pueden según ser si sido siempre siendo sino solo \
         sólo tal tampoco tan toda todas tras través unas usted ustedes",
    ),
    (
        "pt",
        "ainda algum alguma algumas alguns ali antes após aqui assim cada contra desde dessa desse \
         desta deste durante embora enquanto então lá mim nada nessa nesse nesta neste nunca onde \
         outra outras outro outros pode podem pois porém porque quais sempre sendo si sido sob sobre \
         tão têm ter toda todas todo todos tudo umas uns",
    ),
    ("ca", "aquestos cap ell ella havien hagi mai perquè segons sempre sigui sinó tothom vers"),
    (
        "nl",
        "achter af alle binnen boven daarom dezelfde elk elke echter gaan hadden hen jij jou jouw \
         jullie konden moeten mogen naast nadat nooit onze sinds terwijl tijdens tussen vanaf via \
         volgens waar waarom wanneer we wel welke werden wij zelfs zoals zouden zullen",
    ),
    (
        "sv",
        "bara dock eftersom fick får genom hos kommer måste också ska skall sedan utan vill även",
    ),
    ("da", "andre bare blandt både fordi før gennem kan kun kunne mellem må samt så uden været"),
    ("no", "andre blant gjennom må mens samt under vært"),
    (
        "ru",
        "б будут бывает ваш весь вся всё её ещё из-за из-под именно которая которого которое которой \
         котором которую которые который которых либо лишь многие могут наш нём неё однако около очень \
         поэтому против своего своей свои своих свой среди также таких такие те тех хотя это этих эта \
         является",
    ),
    (
        "el",
        "ένα έναν ένας ήταν έχει έχουν αλλά από αυτά αυτές αυτή αυτό αυτός αυτών εάν είναι είχε ενώ \
         ενός ή κατά μας μετά μία μια μιας μου όμως όπου όπως όταν ότι οποία οποίο σας σου στα στις \
         στους τα της τις τους",
    ),
    (
        "tr",
        "ancak bana ben beni benim bile bir bize bizim böyle buna bunu bunun değil diğer göre hangi \
         kadar kendi mi olan olarak oldu olduğu olduğunu olmak ona onlar onu onun önce sen sonra tarafından \
         üzere var yok",
    ),
    ("hu", "is ha pedig által során miatt nélkül őket ezért mivel"),
    ("he", "לא גם כי או אם אשר היה הייתה היו יש אין אך אבל רק עוד כדי זו ידי"),
];

/// Words of NLTK's lists that are as often nouns, verbs or adjectives. They stay in the stop lists,
/// but a phrase or a key term may well have them.
pub const CONTENT: [(&str, &str); 5] = [
    ("de", "weg"),
    ("es", "estado estados sentido sentidos sentida sentidas sintiendo siente sentid"),
    ("ca", "estat mode poder ús veu"),
    ("it", "faccia"),
    ("ru", "человек жизнь сказал сказала сказать говорил кажется"),
];
