"""English small words."""

from ..word_classes import WordClasses, words

_PEOPLE = "someone somebody sb sb. s.o. smb"
_THINGS = "something sth sth. s.t. smth somewhere"
_REFLEXIVES = "myself yourself himself herself itself ourselves yourselves themselves oneself"

WORD_CLASSES = WordClasses(
    infinitive_markers=words("to"),
    object_slots=words(f"{_PEOPLE} {_THINGS}"),
    own_slots=words("one's your their"),
    possessive_slots=frozenset(f"{word}'s" for word in words(f"{_PEOPLE} {_THINGS}")),
    subject_slots=words("one"),
    before_subjects=words("as before how than till until what when where while"),
    slot_verbs=words("doing"),
    equivalents={
        **dict.fromkeys(words(_REFLEXIVES), "oneself"),
        **dict.fromkeys(words("n't not never"), "not"),
        **dict.fromkeys(words("ca can could"), "can"),
        **dict.fromkeys(words("wo will would 'll"), "will"),
    },
    possessives={
        **{"my": "i", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we"},
        **{"their": "they", "whose": "who", "'s": "", "'": ""},
    },
    pronouns=words("i you he she it we they me him her us them one"),
    definite_articles=words("the"),
    indefinite_articles=words("a an"),
    particles=words("""
        about aback aboard above across ahead along apart around aside asunder away back behind by
        down forth forward forwards home in off on out over past round through together under up
    """),
    prepositions=words("""
        about above across after against along among around as at before behind below beneath
        beside between beyond by during for from in inside into like near of on onto over past
        through to toward towards under until upon with within without
    """),
    noun_links=words("of and or"),
    coordinators=words("and or"),
    clause_words=words("""
        although because but if or and since so than though unless what when where whether which
        while who why how i he she we they is are was were am 're 'm 've 'll 'd has had
    """),
    relatives=words("that which who i you he she we they to"),
    adverbs=words("""
        a again all almost alone already also always best better bit deep directly even ever
        everywhere far fast first hard here instead just late later least less little long longer
        lot more most much neither never not now often once only quite rather right so sometimes
        soon still straight then there today together too twice very way well yet
    """),
    adverb_endings=("ly",),
    preverbs=words("not can will"),
    passive_auxiliaries=words("am is are was were be been being 's 're 'm get gets got getting"),
)
