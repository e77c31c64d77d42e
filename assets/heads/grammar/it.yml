# A model-written grammar of Italian food names. In scripts/release/tagger/, grammar.py describes
# the notation, and it and italian.py fill the slots that come from data.
name: >-
  10*{recipe} | 8*{grocery} | 2*{table_entry} | {no_name}

recipe: >-
  3*{before_recipes} [{dish}] {after_recipes}
  | 4*[{dish}] {tail?} {tail??}
  | 2*[{dish}] di {ingredient} {tail?}
  | [{dish}] {ingredient} e {ingredient}
  | 2*[{ingredient}] {tail}
  | [{ingredient}] e {ingredient} {tail??}
  | 3*{shape} di [{ingredient}] {tail?} {tail??}
  | {shape} di [{dish}] {tail?}
  | {shape} al [{ingredient}] {tail??}
  | {cut} di [{animal}] {tail?} {tail??}
  | {opener} [{dish}] {tail?}
  | {foreign} {foreign??} [{foreign_dish}] {tail??}
  | [{invented}] {tail} {tail??}
  | [{fixed_name}] {tail?}
  | [{more_fixed_names}] {tail?}
  | {more_shapes} di [{ingredient}] {tail?}
grocery: >-
  3*{before_groceries} [{product}] {after_groceries}
  | 4*{brand} {line?} [{product}] {claim?} {flavour?} {pack?}
  | 2*[{product}] {claim?} {flavour?} {brand?} {pack?}
  | {brand?} {opener} [{product}] {claim?} {pack??}
  | {brand?} {cut} {di?} [{animal}] {claim?} {pack?}
  | {brand?} {container} {di} [{product}] {claim?} {pack?}
  | {brand?} preparato per [{dish}] {flavour?} {pack??}
  | {brand} [{wine}] {appellation?} {vintage?}
  | [{wine}] {appellation} {brand?} {vintage?}
  | {brand?} {line??} [{pasta}] {pasta_tail?} {pack?}
table_entry: >-
  2*{before_ingredients} [{head_ingredients}] {after_ingredients}
  | [{ingredient}], {state}
  | {animal}, [{offal}] {state??}
  | {cereal}, [{milled}]
no_name: >-
  4*{no_food} | 2*{no_food} {no_food} {no_food??} | {no_food} {sign??} {figure} | {no_food} di {no_food}
  | {no_food}{sign} | 2*{figure} | {sign}{sign??}{sign??}
figure: >-
  {count} | {number} | 2*{number}{number} | {count},{number} | € {count},{number} | {count}/{count}/{number} | {pack}
sign: >-
  2*. | - | : | ! | ? | / | # | € | = | _ | ( | )

dish: >-
  4*{head_recipes} | 3*{common_dish} | {more_dishes} | {pasta} | {fixed_name}
product: >-
  4*{head_groceries} | {ingredient} | {common_dish}
ingredient: >-
  2*{staple} | {animal} | {head_ingredients}

common_dish: >-
  torta | tortino | crostata | ciambella | ciambellone | plumcake | muffin | biscotti | pasticcini | frollini | budino
  | crema | mousse | semifreddo | gelato | sorbetto | tiramisù | cheesecake | bavarese | strudel | frittelle | crêpes
  | brioche | panettone | pandoro | colomba | pane | panini | focaccia | pizza | pizzette | piadina | tartine | crostini
  | bruschette | tramezzini | torta | quiche | frittata | sformato | flan | timballo | lasagne | gnocchi | ravioli
  | risotto | polenta | zuppa | minestra | minestrone | vellutata | insalata | polpette | polpettone | crocchette
  | cotolette | scaloppine | arrosto | spezzatino | brasato | tagliata | carpaccio | tartare | hamburger | sugo | ragù
  | salsa | pesto | confettura | marmellata | frullato | liquore | caffè | tè | babà | purè | paté | bignè | frappè
pasta: >-
  pasta | spaghetti | spaghettini | linguine | bavette | bucatini | tagliatelle | fettuccine | pappardelle | tagliolini
  | penne | pennette | rigatoni | tortiglioni | maccheroni | paccheri | fusilli | farfalle | orecchiette | trofie
  | conchiglie | conchiglioni | ditalini | sedanini | caserecce | cavatelli | strozzapreti | tortellini | cannelloni
  | mezze maniche | capelli d'angelo
fixed_name: >-
  pan di spagna | pan brioche | pan carré | pan bauletto | pan di zenzero | panna cotta | pasta frolla | pasta sfoglia
  | pasta brisée | pasta choux | pasta madre | pasta di mandorle | zuppa inglese | crème brûlée | crème caramel
  | baci di dama | lingue di gatto | brutti ma buoni | ossa dei morti | occhi di bue | salame di cioccolato | tarte tatin
  | saint honoré | mont blanc | red velvet | apple pie | banana bread | pain au chocolat | croque monsieur | hot dog
  | club sandwich | fish and chips | pulled pork | roast beef | chili con carne | pad thai | cous cous | cordon bleu
  | vol au vent | bagna cauda | vitello tonnato | fritto misto | insalata russa | gnocco fritto | vin brulè | bloody mary
  | piña colada | gin tonic | cuba libre | zucchero filato | fette biscottate | marron glacé | foie gras
staple: >-
  patate | zucchine | melanzane | peperoni | pomodori | carciofi | asparagi | spinaci | cavolo | cavolfiore | broccoli
  | verza | zucca | carote | cipolle | porri | finocchi | sedano | radicchio | indivia | lattuga | funghi | piselli | ceci
  | fagioli | lenticchie | verdure | frutta | mele | pere | pesche | fragole | ciliegie | fichi | melone | anguria | ananas
  | arance | banane | castagne | mandorle | noci | cocco | cioccolato | formaggio | ricotta | mozzarella | scamorza
  | parmigiano | pecorino | mascarpone | yogurt | uova | prosciutto | speck | bresaola | mortadella | salsiccia | carne
  | pane | riso | orzo | farro | avena | mais | polenta | sfoglia | frolla | meringa | tofu | seitan | pasta sfoglia
  | pasta frolla | pasta fillo | grano saraceno | frutti di bosco | cime di rapa | fiori di zucca | grana padano
animal: >-
  pollo | tacchino | manzo | vitello | vitellone | maiale | agnello | coniglio | anatra | cervo | cinghiale | faraona
  | pesce | salmone | tonno | merluzzo | baccalà | nasello | sgombro | branzino | orata | trota | platessa | sogliola
  | alici | acciughe | pesce spada | rana pescatrice | gamberi | gamberoni | scampi | calamari | seppie | polpo | capesante
wine: >-
  Chianti | Barolo | Barbera | Nebbiolo | Dolcetto | Sangiovese | Montepulciano | Primitivo | Aglianico | Lambrusco | Merlot
  | Prosecco | Vermentino | Verdicchio | Falanghina | Chardonnay | Moscato | Soave | Pinot Nero | Pinot Bianco | Pinot Grigio
  | Nero d'Avola | Cabernet Sauvignon | Ribolla Gialla | Müller Thurgau | vino | spumante
foreign_dish: >-
  cake | cheesecake | cookies | brownies | muffin | cupcakes | pancakes | pie | pudding | burger | sandwich | soup | salad
  | stew | curry | noodles | bread | chips | crackers | smoothie | yogurt | tea | coffee | drink | sauce

shape: >-
  3*involtini | 3*spiedini | 2*bocconcini | 2*palline | rotolo | rotolini | girelle | cestini | barchette | bastoncini
  | bicchierini | coppette | cuori | cuoricini | stelle | stelline | rose | roselline | triangoli | triangolini | quadrotti
  | cubetti | dadini | medaglioni | nidi | fagottini | saccottini | scrigni | ventagli | corona | treccia | torrette
  | alberelli | omini | pupazzi | casette | coniglietti | fantasmini | zuccotti | funghetti | pulcini | lecca lecca | sfere
  | perle | gocce | petali | fiocchi | scaglie | spicchi | rondelle | fette | fettine | straccetti | tocchetti | anelli
  | tris | duo | misto | fantasia | trionfo | delizia | antipasto | contorno | dessert | piatto | teglia | cartoccio
cut: >-
  4*filetto | 4*filetti | 2*petto | trancio | tranci | cosce | coscia | ali | fesa | spalla | lombo | fettine | bocconcini
  | straccetti | medaglioni | cuori | polpa | code
container: >-
  confezione | vasetto | barattolo | bottiglia | lattina | busta | vaschetta | tavoletta | mix | selezione | fette
di: >-
  di
opener: >-
  3*mini | la | il | le | i | gli | maxi | mezze | piccoli | gran | finta | finto | morbido | soffice | antica | vera | bio
  | la mia | il nostro | golosa | fresca | classica | veggie | super | {count}
foreign: >-
  chocolate | lemon | apple | carrot | banana | vanilla | coconut | strawberry | peanut | cream | cheese | chicken | beef
  | fish | tomato | green | black | red | sweet | hot | crispy | vegan | light | american | irish | english | thai | {rare}
tail: >-
  3*con {ingredient} | 2*con {ingredient} e {ingredient} | 2*al {staple} | alla {staple} | ai {staple} | alle {staple}
  | 2*{method} | 2*{quality} | con {common_dish} di {ingredient} | su {common_dish} di {staple} | in salsa di {staple}
  | senza {staple} | ripieni di {ingredient} | e {ingredient} | alla {rare} | di {rare}
method: >-
  al forno | in padella | alla griglia | al vapore | in umido | in crosta | al cartoccio | in agrodolce | fatto in casa
  | di mare | di terra | di lago | della casa | del giorno | di stagione | dello chef
  | al cucchiaio | della nonna | di Natale | di Pasqua | di Halloween | alla siciliana | alla romana | con il Bimby
quality: >-
  fritti | fritte | ripieni | ripiene | farcito | gratinati | croccanti | salati | salata | dolce | veloce | light | vegano
  | integrale | rustica | morbidi | affumicata | marinato | fredda | piccante | tricolore | bicolore | estiva | glassati
state: >-
  crudo | crude | cotto | bollite | fresco | secchi | surgelati | in scatola | sott'olio | al naturale | in polvere
brand: >-
  3*{rare} | 2*{invented} | {rare} {rare} | {word} {rare} | 3*{before_groceries} | {word} {word}
line: >-
  {rare} | {invented} | le {word} | i {word} | gran {word} | classici | specialità | selezione | linea {word} | bio | oro
claim: >-
  bio | biologico | classico | intero | magro | fresco | extra | integrale | senza glutine | senza lattosio | 100% italiano
  | DOP | IGP | surgelati | al naturale | a fette | light | {word} | {rare}
flavour: >-
  al {staple} | alla {staple} | con {staple} | gusto {staple} | {staple} | {staple} e {staple} | di {staple}
pack: >-
  {number} g | {number}g | GR. {number} | {number} GR | {number} ml | {count} l | {count} kg | {count} x {number} g
  | {count} pezzi | ({number} g) | - {number} g | x{count}
pasta_tail: >-
  n. {number} | n°{number} | rigate | integrali | all'uovo | di semola di grano duro | trafilati al bronzo | di Gragnano
appellation: >-
  DOC | DOCG | IGT | Riserva | Superiore | Classico | di {rare} | del Veneto | Toscana | Sicilia DOC | Brut
vintage: >-
  2015 | 2018 | 2020 | 75 cl | 0,75 l
more_fixed_names: >-
  pan brioches | pan di ramerino | pan dei morti | pan meino | pane carasau | pane frattau | pain perdu | pasta matta
  | pasta kataifi | pasta phyllo | pasta reale | pasta lievitata | lievito madre | crema chantilly | crema pasticcera
  | crema catalana | crema inglese | ghiaccia reale | latte brulè | fior di latte | fior di fragola | petit four
  | paris brest | pastel de nata | dulce de leche | arroz con leche | tres leches | île flottante | far breton
  | kouign amann | tarte flambée | quiche lorraine | soupe à l'oignon | pot au feu | gratin dauphinois | croque madame
  | beef wellington | shepherd's pie | key lime pie | lemon curd | lemon bars | carrot cake | chiffon cake
  | angel cake | mud cake | naked cake | mug cake | cake pops | whoopie pies | cinnamon rolls | hot cross buns
  | soda bread | corn dog | onion rings | caesar salad | poke bowl | buddha bowl | baba ghanoush | dim sum | tom yum
  | nasi goreng | tikka masala | pico de gallo | patatas bravas | pa amb tomaquet | gulab jamun | foresta nera
  | mille foglie | baci di Alassio | lingue di suocera | occhi di santa Lucia | ossi di morto | dita di apostolo
  | sospiri di monaca | code di aragosta | cuore di bue | nidi di rondine | uova di Pasqua | uovo di Pasqua
  | tronchetto di Natale | albero di Natale | casetta di marzapane | rose del deserto | peti di monaca
  | zuppa gallurese | risi e bisi | cacio e pepe | cacio e ova | pappa al pomodoro | acqua cotta | acqua pazza
  | olio santo | vin santo | vin cotto | mosto cotto | primo sale | bel paese | caffè latte | latte macchiato
  | tè matcha | acqua tonica | ginger ale | ginger beer | moscow mule | long island | tequila sunrise | irish coffee
  | sex on the beach | white russian | mai tai | gin fizz | old fashioned | negroni sbagliato | pesce persico
  | pesce san pietro | coda di rospo | frutti di mare | frutto della passione | fichi d'india | noce moscata
  | noce di cocco | cavolini di Bruxelles | cavolo nero | sedano rapa | erba cipollina | barba di frate | patate dolci
  | zucchero a velo | cremor tartaro | colla di pesce | agar agar | corn flakes | pop corn | plum cake | french toast
  | tutti frutti | saltimbocca alla romana | mozzarella in carrozza
more_dishes: >-
  amaretti | arancini | babka | bagel | baguette | barrette | bomboloni | brownies | burrito | caciotta | calzone
  | canederli | cannoli | cantucci | caponata | caramelle | cassata | castagnole | chiacchiere | ciabatta
  | cioccolatini | clafoutis | composta | confetti | cornetti | cotechino | crackers | crescentine | crespelle
  | croccante | croissant | crostatine | crumble | cupcake | donuts | erbazzone | fagottini | farinata | fonduta
  | fregola | friselle | frullato | gallette | ganache | gazpacho | gelatina | ghiaccioli | glassa | gnocchetti
  | granita | grissini | gulasch | hummus | krapfen | lasagnette | macarons | macedonia | madeleine | maionese
  | maritozzi | meringhe | merendine | millefoglie | mostaccioli | omelette | paella | pancake | pangoccioli
  | panzanella | panzerotti | parmigiana | passatelli | pastiera | patatine | piada | pizzoccheri | polpettine
  | praline | profiteroles | ravioloni | roast-beef | rustici | salatini | savoiardi | sbriciolata | schiacciata
  | sfogliatelle | sformatini | smoothie | soufflé | stufato | supplì | taralli | tartellette | tartufi | tigelle
  | tisana | toast | torrone | tortelli | tortine | tortillas | wafer | waffle | zabaione | zeppole | zuccotto
more_shapes: >-
  anellini | angioletti | barchetta | bauletti | bon bon | bottoncini | campanelle | cannoncini | cappellini
  | ciuffetti | coccinelle | conchiglie | coni | coppa | cornucopie | cubotti | cupolette | dischetti | faccine
  | farfalline | fiori | fiorellini | foglie | gattini | ghirlanda | girandole | gomitoli | lingotti | lune
  | margherite | mattonella | mezzelune | mostriciattoli | nuvole | nuvolette | occhi | orsetti | ovetti | pacchetti
  | pecorelle | pepite | pesciolini | piramidi | quadratini | ragnetti | ricci | riccioli | rombi | sacchetti
  | scodelline | sigari | spirali | stecchi | strisce | tartarughe | teschi | topolini | trenino | tronchetti
  | tulipani | turbanti | vasetti
offal: >-
  fegato | cuore | lingua | cervello | trippa | milza | polmone | rognone | frattaglie | animelle
cereal: >-
  frumento | mais | riso | orzo | avena | segale | soia | patate
milled: >-
  farina | crusca | germe | amido | semola | fecola

# The rules whose entries go into the tagger's lexicon.
type_slots: more_fixed_names | more_dishes | common_dish | pasta | fixed_name | staple | animal | wine | foreign_dish
