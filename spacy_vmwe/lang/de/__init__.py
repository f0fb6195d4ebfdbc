"""German."""

from ..defaults import Relations
from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

_SEPARABLE = """
    ab abhanden acht an aneinander auf aufeinander aufrecht aus auseinander bei beieinander
    beisammen beiseite bekannt bereit bevor blau bloß breit da dabei dafür dagegen daher dahin
    dahinter daneben dar daran davon dazu dazwischen dicht dran drauf drin durch durcheinander ein
    einher empor entgegen entlang entzwei fehl fern fertig fest flach fort frei fremd gefangen gegen
    gegenüber geheim gerade gern glatt gleich groß gut halt heim her herab heran herauf heraus
    herbei herein herum herunter hervor herüber hier hin hinab hinauf hinaus hinein hinter hinterher
    hinunter hinweg hinzu hinüber hoch inne irre kalt kaputt kennen klar klein krank kund kurz
    kürzer lahm leer leicht leid liegen locker los mit nach nahe nieder näher offen pleite preis
    quer ran rauf raus rein richtig rum runter rüber satt sauber schief schlapp schlecht schwarz
    schwer schön sicher sitzen stand stark statt stehen still teil tot um umher unter voll vor voran
    voraus vorbei vorher vorlieb vorweg vorwärts vorüber wach wahr weg weh weiter wett wider wieder
    wohl zu zufrieden zugute zunichte zurecht zurück zusammen zuteil zuvor zwischen über überein
    übrig
"""
_ENDINGS = ("", "e", "en", "em", "er", "es")
_OWNERS = ("mein", "dein", "sein", "ihr", "unser", "euer", "eur")


class German(Inflected):
    name = "German"
    verb_last = has_free_order = True
    usual_gap = 14
    reflexive = "sich"
    light_verbs = words("machen haben geben nehmen stellen bringen kommen treffen führen halten")
    morphology = Morphology(
        "de",
        infinitive=r".+(?:en|ln|rn)|.*(?:tun|sein)",
        endings={"en": "- e st t et est te ten tet", "n": "- e st t te ten", "eln": "le"},
        stem_changes=(("ä", "a"),),
        homographs=pairs("""
            biegen gebogen, bieten geboten, binden gebunden band, brechen brach gebrochen, bringen
            gebracht, denken gedacht, entscheiden entschieden, erweisen erwiesen, essen gegessen
            isst ißt, fliegen geflogen, gehören gehört, greifen gegriffen, halten hielt, heben
            hoben, liegen lag lagen, lügen gelogen, nehmen genommen, reißen gerissen riss, scheiden
            geschieden, schließen geschlossen, schmeißen geschmissen, schneiden geschnitten schnitt,
            schreiben geschrieben, sehen sah sahen, sein wäre, sprechen gesprochen, stehen stand
            standen stände, steigen gestiegen stiegen, sterben gestorben, treiben getrieben trieb,
            treten trat, tun tat taten getan, verlieren verloren, vernehmen vernommen, wenden
            gewandt, werfen geworfen, ziehen zog gezogen
        """),
        clitic="'s",
        separable=words(_SEPARABLE),
        participle=r"ge(.{3,}?)(?:e?t|en)",
        infix="zu",
        capitalises_nouns=True,
    )
    word_classes = WordClasses(
        object_slots=words("""
            jemand jemanden jemandem etwas jd jd. jdn jdn. jdm jdm. jmd. jmdn. jmdm. jn jn. jm jm.
            etw etw.
        """),
        own_slots=words("sein seine seinen seinem seiner seines"),
        possessive_slots=words("jemandes jds jds. jmds."),
        possessives={owner + ending: "" for owner in _OWNERS for ending in _ENDINGS},
        pronouns=words("ich du er sie es wir ihr man"),
        reflexives=persons(
            "sich",
            ("mich mir", "ich", ""),
            ("dich dir", "du", "", True),
            ("uns", "wir", "", True),
            ("euch", "ihr", "", True),
        ),
        clitics=words("es nicht"),
        definite_articles=words("der die das den dem des"),
        indefinite_articles=words("ein eine einen einem einer eines"),
        prepositions=words("""
            ab an auf aus außer bei bis durch für gegen gegenüber hinter in mit nach neben ohne seit
            über um unter von vor wegen zu zwischen
        """),
        contractions=pairs("""
            an am ans, auf aufs, bei beim, durch durchs, für fürs, hinter hinterm hinters, in im
            ins, über übers überm, um ums, unter unterm unters, von vom, vor vorm vors, zu zum zur,
            es 's
        """),
        adverbs=words("mal bitte"),
        coordinators=words("und oder aber sondern denn als wie"),
        clause_words=words("dass daß weil wenn ob obwohl nachdem bevor falls sondern"),
    )
    relations = Relations(
        "spaCy's German",
        """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk nmc oa oc og op par
        pd pg ph pm pnc punct rc re ROOT rs sb sbp svp uc vo""",
        {"conjuncts": "cj", "relative_clauses": "rc", "subjects": "sb", "objects": "oa"}
        | {"particles": "svp", "small_modifiers": "mo op"},
    )


LANG = German()
