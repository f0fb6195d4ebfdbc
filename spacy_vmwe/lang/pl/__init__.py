"""Polish."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

_OWNERS = ("mo", "two", "swo")
_ENDINGS = ("ja", "je", "ją", "jej", "jego", "jemu", "im", "ich", "imi", "i")


class Polish(Inflected):
    name = "Polish"
    has_free_order = keeps_case = True
    reflexive = "się"
    light_verbs = words("mieć robić zrobić dać dawać brać wziąć podjąć prowadzić dokonać")
    morphology = Morphology(
        "pl",
        infinitive=r".+(?:ć|[óe]c|ąc)",
        endings={
            "ać": "a am ał ała ało ali ają aj any anie ania aniu aniem ając aje eje ej ejąc",
            "ić": "- i ę ą isz imy icie ił iła iło ili iliśmy iliście enie enia eniu ienie ony ąc",
            "yć": "- y ę ą ysz ymy ycie ył yła yło yli yliśmy yliście enie enia eniu ony ąc",
            "eć": "i ę ą ąc",
            "ować": "uj uje uję ują ujesz ujemy ujecie ując ujący",
            "nąć": "ł ła ło ły nie",
            # Nouns, of which the library lacks some cases too.
            "ść": "ści ścią",
            "o": "a",
        },
        is_packed=True,
        homographs=pairs("""
            bać boi bój, brać bierze, czuć czuję, dać da dam damy dane danie dali, iść szła, mieć ma
            mam mamy mają miał miały, myć myje, móc może, nosić noszę noszą, paść padł, piec piekli,
            pić piła, pokazać pokażę, stanąć stanie staniesz, stać stanie stało stała stały stali,
            wiedzieć wiedzą, wyjść wyszłam wyszedł wyszła, wziąć weź, znaleźć znajdę
        """),
    )
    word_classes = WordClasses(
        object_slots=words("ktoś kogoś komuś kimś coś czegoś czemuś czymś"),
        own_slots=words("swój swoją swoje swoja swojego swojej swoim swoich"),
        possessive_slots=words("czyjś czyjąś czyjeś czyjejś czyimś czyjaś czyichś"),
        possessives=dict.fromkeys(
            [*(a + b for a in _OWNERS for b in _ENDINGS), *words("mój twój swój swą swe swego")], ""
        ),
        reflexives=persons("się"),
        clitics=words("sobie nie"),
        prepositions=words("bez dla do ku między na nad o od po pod przed przez przy u w z za"),
        contractions=pairs("w we, z ze, od ode, nad nade, pod pode, przed przede"),
        relatives=words("co czego czym kogo kim tego to tym"),
        auxiliaries=words("chcieć móc musieć prosić zacząć zaczynać mieć przestać starać udać"),
        coordinators=words("i a lub albo oraz ale"),
        clause_words=words("że żeby aby bo ale gdy kiedy jeśli ponieważ który która które"),
    )

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        after = [each for each in clitics if each != "nie"]
        return "nie " * ("nie" in clitics) + super().cite(verb, after, others)


LANG = Polish()
