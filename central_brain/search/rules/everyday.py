"""English words that any text may hold. A small ledger cannot show that they are common."""

from central_brain.core.words import listed

_FILLER = listed(
    """after again against ago all almost along already also although always among another anyone anything
    around away back because before behind between both doesn didn don down during each either else end enough
    even ever every everything few get go going got here however isn just less let like made make many
    may maybe might more most much must need never new no nor not nothing now off often once one only
    onto other out over own quite rather really same several since some someone something soon still such
    thing through too toward under until up upon use using very want way well whether while whose within
    without yet"""
)
"""They say nothing of a subject."""
_PLAIN = listed(
    """able accept account act action actually add address age agree air allow amount animal answer appear
    apply area arm arrive art article ask avoid baby bad bag ball bank base beat become bed begin believe
    best better big bill bit black block blue board body book box boy break bring build business busy buy
    call car card care carry case catch cause centre certain chance change character cheap check child
    choice choose city class clean clear close club code cold collect colour come common company compare
    complete consider contain continue control cook copy correct cost count country course cover create
    cross current customer cut dark data date day dead deal decide deep default describe design detail
    difference different difficult direct discuss dog door double draw dress drink drive drop early earth
    easy eat edge effect effort empty enjoy enter error evening event exactly example expect expensive
    experience explain eye face fact fail fall family far fast father feel field figure file fill film final
    find fine finish fire first fit fix flat floor fly follow food force forget form forward free fresh
    friend front full fun function future game garden general girl give glass good great green ground group
    grow guess guest guy hair half hand handle hang happen happy hard head hear heart heat heavy help high
    history hit hold home hope hot hour house huge human hurt idea image imagine important improve include
    increase information inside instead interest issue item job join jump keep key kid kill kind know land
    language large last late law layer lead learn leave leg letter level lie life lift light limit line list
    listen little live local lock long look lose lot love low machine main major man manage mark market
    match matter mean measure meet member mention message middle mind minute miss model moment money month
    morning mother move music name natural near next nice night normal note notice number offer office old
    open option order outside page paper parent park part party pass past pay people perfect period person
    phone photo pick picture piece place plan plant play plus point position possible power practice prefer
    prepare present press pretty price print probably problem process produce product program project
    protect provide public pull push put question quick quiet rain raise range rate reach read ready real
    reason receive recent record red reduce remain remember remind remove repeat replace report rest result
    return ride right rise risk road rock role room round rule run safe sale save say school sea season seat
    second see seem sell send sense serve service set shape share shop short show side sign similar simple
    single sit site size sleep slow small soft solve song sort sound space speak special speed spend sport
    spring stand standard star start state stay step stick stop store storm story street strong student
    study stuff style subject suggest summer sun support suppose sure system table take talk teach team tell
    term test thank think thought three throw ticket time today tomorrow tonight top total touch town track
    train travel tree trip trouble true try turn two type understand user usual value version view visit
    voice wait walk wall war warm watch water wear weather week weekend weight white whole wide win wind
    window winter wish woman wonder word work world worry worth write wrong year yesterday young
    """
)


def is_filler(term: str) -> bool:
    return term in _FILLER


def weight(term: str) -> float:
    """How much it says that a text holds this word, from 0 to 1."""
    if is_filler(term):
        return 0.15
    bases = (term, *(term.removesuffix(ending) for ending in ("s", "d", "ed", "ing")))
    return 1.0 if _PLAIN.isdisjoint(bases) else 0.75
