"""The English names of what goes into a dish, and how to find them in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from conceptree.language.tokens import without_accents


@lru_cache(maxsize=2**14)
def singular(word: str) -> str:
    """Not a stemmer: "buttered" and "peppery" are no ingredients."""
    plain = re.sub("(?<=lea|loa)ves$", "f", without_accents(word.lower()))
    plain = re.sub("(?<=[a-z]{2})(?:ies|ie|y)$", "i", plain)
    return re.sub("(?:(?<=to|go|ch|sh)es|(?<![su])s)$", "", plain)


def _names(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(map(singular, name.split("_"))) for name in text.split())


def _words(text: str) -> frozenset[str]:
    return frozenset(map(singular, text.split()))


_FOODS = _names(
    """artichoke arugula asparagus aubergine avocado bamboo_shoot beet beetroot bok_choy broccoli
    broccolini brussels_sprout butternut cabbage capsicum carrot cassava cauliflower celeriac celery
    chard chile chili chilli chipotle choy collard corn courgette cucumber daikon edamame eggplant
    endive escarole fennel galangal garlic gherkin ginger greens habanero horseradish jalapeno
    jicama kale kohlrabi leek lemongrass lettuce mushroom okra olive onion parsnip pea pickle
    plantain poblano porcini portobello potato pumpkin radicchio radish rhubarb romaine rutabaga
    scallion serrano shallot shiitake spinach sprout squash swede sweetcorn taro tomatillo tomato
    truffle turnip watercress yam zucchini green_onion spring_onion sweet_potato bell_pepper
    green_pepper red_pepper green_bean scotch_bonnet water_chestnut
    apple apricot banana berry blackberry blueberry cantaloupe cherry clementine coconut cranberry
    currant dates fig grape grapefruit guava kiwi lemon lime lychee mandarin mango melon nectarine
    orange papaya passion_fruit peach pear persimmon pineapple plum pomegranate prune quince raisin
    raspberry strawberry sultana tamarind tangerine watermelon yuzu
    andouille bacon beef bison bologna bratwurst brat brisket burger chicken chorizo chuck duck
    foie_gras goat goose guanciale ham hamburger hot_dog hotdog kielbasa lamb liver meatball
    mortadella mutton oxtail pancetta pastrami pepperoni pork prime_rib prosciutto quail rabbit
    ribeye ribs salami sausage sirloin spam steak tenderloin tripe turkey veal venison
    anchovy bass bonito calamari catfish caviar clam cod crab crabmeat crawfish eel escargot fish
    flounder haddock hake halibut herring lobster mackerel mussel octopus oyster prawn roe salmon
    sardine scallop seafood shellfish shrimp snail snapper squid swordfish tilapia trout tuna
    asiago brie burrata butter buttermilk camembert cheddar cheese cotija cream crema creme_fraiche
    curd egg emmental feta fontina ghee gorgonzola gouda gruyere half_and_half halloumi kefir
    labneh lard manchego margarine mascarpone milk monterey_jack mozzarella paneer parm parmesan
    parmigiano parmigiano_reggiano pecorino pecorino_romano provolone queso ricotta shortening suet
    tallow yoghurt yogurt yolk egg_white sour_cream ice_cream cream_cheese peanut_butter
    cream_of_tartar
    bagel baguette barley basmati biscuit bran bread breadcrumb brioche buckwheat bucatini bulgur
    bun ciabatta cornflake cornflour cornmeal cornstarch couscous cracker crouton farfalle farro
    fettuccine filo flatbread flour focaccia fusilli gnocchi granola grits ladyfinger lasagna
    linguine loaf macaroni masa millet muffin naan noodle oat oatmeal orzo panko pappardelle pasta
    pastry penne phyllo pita polenta pretzel quinoa ramen ravioli rice rice_paper rigatoni rotini
    rye semolina soba sourdough spaghetti starch tagliatelle tapioca tortellini tortilla udon
    vermicelli wheat wonton wrapper ziti besan atta
    almond bean cashew chana chestnut chia chickpea chick_pea dal fava flax flaxseed garbanzo
    hazelnut lentil macadamia nut peanut pecan pine_nut pistachio poppy seitan sesame soybean
    sunflower tempeh tofu walnut
    ajwain allspice amchur anise asafoetida basil bay_leaf bayleaf caraway cardamom cayenne chervil
    chive cilantro cinnamon clove coriander cumin curry_leaf dill fenugreek five_spice furikake
    gochugaru herbes_de_provence hing juniper lavender mace marjoram masala methi mint msg nutmeg
    old_bay oregano paprika parsley pepper peppercorn pimento rosemary saffron sage salt shiso sumac
    tajin tarragon thyme tumeric turmeric vanilla zaatar
    adobo agave aioli balsamic bouillon caper chili_crisp chutney dashi dijon doenjang doubanjiang
    evoo gochujang guacamole harissa hoisin honey hummus jam jelly ketchup kimchi kombu marinara
    marmalade mayo mayonnaise mirin miso molasses mustard nori nutella oil passata pesto ponzu ranch
    relish salsa sambal sauerkraut seaweed soy sriracha tabasco tahini tamari teriyaki treacle
    tzatziki vinegar wakame wasabi worcestershire cooking_spray liquid_smoke
    baking_powder baking_soda bicarbonate butterscotch cacao caramel chocolate cocoa food_coloring
    food_colouring gelatin gelatine jaggery marshmallow marzipan oreo pectin sprinkles stevia sugar
    sweetener toffee xanthan_gum yeast
    ale amaretto beer bourbon brandy champagne cider coffee cognac coke cola espresso gin ice lager
    lemonade liqueur marsala matcha rum sake sherry soda stout tea tequila vermouth vodka water
    whiskey whisky wine broth stock syrup"""
)
# By itself such a word is what the cook has made, or stands for things that have names.
_KINDS = _words(
    """sauce paste powder juice zest seasoning spice extract essence dressing puree flakes seeds
    crumbs chips dough herbs meat fat concentrate gravy crust curry soup"""
)
# "Chicken thighs" are chicken, where "chicken stock" is not.
_CUTS = _words(
    """breast thigh wing leg drumstick fillet filet belly shoulder butt loin shank cutlet chops
    mince leaves clove sprig stalk root pod stick floret kernel cube peel rind meat seeds"""
)
# These tell one product from another. The others only say what state it is in.
_VARIETIES = _words(
    """red green yellow white black brown dark light sweet sour hot spicy smoked heavy double single
    whipping whipped condensed evaporated powdered icing caster granulated confectioners plain
    all-purpose purpose self-raising self-rising whole wholemeal extra virgin extra-virgin vegetable
    veggie canola rapeseed neutral cooking sea kosher table maple golden italian mexican french
    greek chinese japanese korean thai indian spanish english swiss american cajun asian sichuan
    szechuan blue cottage kidney pinto navy cannellini refried garam roma russet yukon gold baby
    napa iceberg button cremini jasmine arborio sushi wild puff pizza taco barbecue bbq star
    flat-leaf unsalted salted instant active dry dried ground crushed canned pickled sun-dried
    corned nutritional sparkling distilled malt palm cane graham urad toor moong kaffir snow split
    all"""
)
_STATES = _words(
    """fresh freshly finely thinly roughly coarsely coarse fine large medium small big ripe raw cold
    warm lukewarm boiling frozen cooked uncooked chopped diced sliced minced grated shredded cubed
    peeled melted softened beaten toasted roasted cracked boneless skinless lean firm soft boiled
    mashed"""
)
_PASTAS = "egg rice ramen udon soba wheat lasagna spaghetti penne macaroni vermicelli buckwheat"
_MEATS = "chicken beef pork fish lamb veal turkey duck mushroom seafood shrimp dashi clam ham"
_CHILIES = "chili chile chilli jalapeno cayenne serrano habanero poblano chipotle lemon banana"
_MADE_OF = {
    singular(word): _words(sources)
    for products, sources in {
        "oil": "olive sesame coconut peanut sunflower corn avocado chili chilli mustard truffle",
        "vinegar": "wine rice cider apple balsamic sherry champagne",
        "wine": "rice marsala sherry",
        "cider": "apple",
        "flour starch": "rice corn wheat almond bread potato tapioca chickpea coconut rye semolina",
        "milk cream": "coconut almond soy oat",
        "stock broth bouillon": _MEATS,
        "sausage liver steak ribs bacon": f"{_MEATS} andouille chorizo sirloin ribeye tuna salmon",
        "tenderloin brisket chuck sirloin": "beef pork",
        "cheese": """cheddar parmesan mozzarella feta goat ricotta gruyere provolone jack romano
            pecorino mascarpone paneer cotija gouda fontina asiago reggiano""",
        "pepper chili chile chilli": _CHILIES,
        "noodle pasta": _PASTAS,
        "tomato": "cherry plum grape",
        "mushroom": "shiitake porcini portobello oyster chestnut",
        "lettuce": "romaine butter",
        "bean": "garbanzo fava soy vanilla coffee butter",
        "sprout": "bean",
        "rice": "basmati",
        "bread": "pita sourdough rye wheat naan ciabatta",
        "bun": "burger hamburger dog hotdog brioche",
        "tortilla": "corn flour",
        "breadcrumb": "panko",
        "wrapper": "wonton",
        "mustard": "dijon honey",
        "syrup": "corn agave chocolate",
        "yolk": "egg",
        "squash": "butternut",
        "dal": "chana",
        "seaweed": "nori wakame",
    }.items()
    for word in products.split()
}
_ONLY_IN_THE_PLURAL = frozenset({"green", "date", "sprinkle"})
_LONGEST_NAME = 3  # words
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
_VERB_AFTER = frozenset({"the", "it", "them", "your", "a", "each", "both"})  # "salt the water"
_NO_FOOD_BEFORE = _words(
    """pan pot bowl cooker board knife grinder mill press maker dish tray mixture mix flavor flavour
    free lover eater color colour texture consistency temperature bath bottle cutter stone peeler
    masher grater shop store sized size shaped"""
)


class Food(NamedTuple):
    """A food's name, and where it stands in a text."""

    start: int
    end: int
    name: str  # in the text's words, less those for its state: "red onions" of "diced red onions"
    head: tuple[str, ...]  # ("onion",)
    variety: frozenset[str]  # {"red"}
    bought: bool  # false for "the sauce"


def foods_in(text: str) -> Iterator[Food]:
    """In order. In a list with no commas, "salt pepper olive oil" is three."""
    found = list(_WORD.finditer(text))
    said = [singular(word[0]) for word in found]
    at = free = 0
    while at < len(said):
        size = _name_at(said, at) or int(said[at] in _KINDS)
        measures = said[at] == "clove" and "garlic" in said[at + 1 : at + 4] and said[at + 1] != ","
        if not size or measures or (size == 1 and found[at][0].lower() in _ONLY_IN_THE_PLURAL):
            at += 1
            continue
        first, head, end = at, tuple(said[at : at + size]), at + size
        bought = head in _FOODS
        while size := _goes_on(said, head, end):
            if said[end] not in _CUTS or size > 1:
                head, bought = tuple(said[end : end + size]), True
            end += size
        while first > free and said[first - 1] in _VARIETIES | _STATES:
            first -= 1
        while first < at and said[first] == "all" and said[first + 1] != "purpose":
            first += 1
        at = free = end
        following = said[end] if end < len(said) else ""
        if following not in _NO_FOOD_BEFORE and (following not in _VERB_AFTER or end - first > 1):
            named = [n for n in range(first, end) if said[n] not in _STATES]
            variety = frozenset(said[n] for n in named) - {*head} - _CUTS
            name = " ".join(found[n][0] for n in named)
            start, stop = found[first].start(), found[end - 1].end()
            yield Food(start, stop, name, head, variety, bought or bool(variety))


def _name_at(said: list[str], at: int) -> int:
    """The length of the longest name that starts here."""
    sizes = range(min(_LONGEST_NAME, len(said) - at), 0, -1)
    return next((size for size in sizes if tuple(said[at : at + size]) in _FOODS), 0)


def _goes_on(said: list[str], head: tuple[str, ...], at: int) -> int:
    """How many more words belong to the name: "oil" after "olive", but not after "salt"."""
    if at == len(said):
        return 0
    size = _name_at(said, at)
    if size < 2 and (said[at] in _KINDS | _CUTS or head[-1] in _MADE_OF.get(said[at], ())):
        return 0 if said[at] == "clove" and head != ("garlic",) else 1
    return 0
