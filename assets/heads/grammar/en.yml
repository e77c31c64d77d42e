# A model-written grammar of English names, in shops' styles that the real titles lack. In
# scripts/release/tagger/, grammar.py describes the notation and fills the slots that come from data.
name: >-
  3*{fashion_title} | 4*{electronics_title} | 3*{home_title} | 2*{general_title} | 3*{food_name}
  | 2*{query} | {utterance}

fashion_title: >-
  2*{before_fashion} [{fashion}] {after_fashion}
  | 4*{brand} {gender} {line?} {pattern?} {colour} [{fashion}]
  | 3*{brand} {gender} {line?} {colour} {line?} [{fashion}] {code??}
  | {brand} {line} {gender} {colour} {cloth?} [{fashion}]
  | {brand} {gender} {line} {line?} [{fashion}] {fashion_tail?}
  | {brand} {gender} Pack of {count} {colour?} [{fashion}]
  | {brand} {gender} {colour} & {colour} {pattern?} {cut?} [{fashion}] {fashion_tail??}
  | {brand} {gender} {apparel} {line?} {colour} [{apparel}]
  | {brand} {gender} {word} {word} {word} {word?} {colour} [{apparel}]
  | {brand} {line} {colour?} [{cosmetic}] {number?}
  | {brand} {gender} {cut} {cloth?} [{apparel}], {colour}, {size}
electronics_title: >-
  3*{before_electronics} [{electronics}] {after_electronics}
  | 4*{brand} {code?} {line?} {spec?} {spec?} {feature?} {feature?} [{electronics}] {electronics_tail?} {code?}
  | 2*{brand} {code} - {line?} {feature?} [{office}] {spec?} {feature?} {colour?} {office_tail?}
  | {brand} {line} {line?} {spec?} - [{electronics}] - {spec} - {colour?} {spec?}
  | {brand} {line?} {feature?} {finish?} [{accessory}] {accessory??} for {device} {colour?} {code?}
  | {brand} {line?} {device} {finish?} [{accessory}] {colour?} {code?}
  | [{accessory}] {device} {finish?} {colour}
  | {brand} {spec} {feature?} [{electronics}] {acronym} {code?}
  | {brand} {line?} {feature?} [{electronics}] {package} {electronics_tail?}
  | {brand} {colour?} {feature?} [{electronics}] {code}
  | {brand} {line?} {spec?} {finish?} {colour?} [{accessory}] {electronics_tail?}
  | {brand} {spec} {acronym} {acronym?} {acronym} [{gadget}] for {creator} {feature} {gadget}
  | {brand} {code?} {line} {line} {line?} - {spec} {spec?}
  | {brand} {spec?} {port} to {port} {feature??} [{connector}] {colour?} {code?}
home_title: >-
  2*{before_home} [{home}] {after_home}
  | 3*{range?} [{home}] {home_with?}, {colour_part?} {dimensions}
  | {style} [{home}], {colour_part?} {dimensions}
  | {range?} [{home}] {package}, {dimensions}
  | [{home}] for {home}, {dimensions}
  | [{home}]/{home}, {dimensions}
  | {count} [{home}], {dimensions}
  | {range?} [Chest of {count} drawers], {colour_part?} {dimensions}
  | 2*{brand} {rare?} {style?} {finish?} [{home}] {home_with??} {colour??}
general_title: >-
  2*{before_general} [{general}] {after_general}
  | {brand} {line?} {spec?} {feature?} {style?} [{general}] {package??} {pack?} {colour??}
  | {pack_of} {style?} {colour?} [{thing}] {purpose?}
food_name: >-
  2*{before_food} [{food}] {after_food}
  | 3*[{food}], {usda_tail}
  | [{ingredient}], {cooking}, {usda_tail?}
  | [{food}] ({brand} {line})
  | {flavour} [{dish}] {food_with??}, {usda_tail}
  | [{ingredient}] {food_with}, {usda_tail?}
  | {cooking?} {ingredient?} {flavour} [{dish}] {food_with?}
  | [{cocktail}]
  | {ingredient} or {ingredient} {flavour?} [{dish}] {food_with?}, {usda_tail?}
  | [{dish}] or {cooking} {ingredient}, {usda_tail}
query: >-
  4*{rare} {rare??} {style?} [{home}]
  | 3*{style?} {colour??} {style} [{home}] {package??} {purpose??}
  | {style?} {finish} [{thing}] {package??}
  | {room} {style??} [{room_thing}]
  | {style?} [{home}] {home_with}
  | {style?} [{thing}] and {thing}
  | {before_queries} [{thing}] {after_queries}
  | {rare} {rare} {number??}
  | {rare} [{furniture}]
  | {rare} [{houseware}]
  | [{houseware}] {finish}
  | {finish} [{houseware}] {purpose?}
utterance: >-
  3*{before_utterances} [{thing}] {after_utterances}
  | 2*{request} {style?} {colour?} [{thing}] {purpose?}

thing: >-
  2*{home} | 2*{general} | {fashion} | {electronics} | {head_queries}
fashion: >-
  3*{head_fashion} | 4*{apparel} | {more_fashion} | {cosmetic}
electronics: >-
  4*{head_electronics} | 3*{gadget} | 2*{more_electronics} | {office}
home: >-
  4*{head_home} | 2*{furniture} | 2*{houseware} | 2*{more_home}
general: >-
  3*{head_general} | {houseware} | {more_home}
food: >-
  3*{head_food} | {dish} | {more_food} | {ingredient}

apparel: >-
  3*T-shirt | 2*Tshirt | T-shirts | 3*Shirt | Shirts | 3*Top | Tops | Tee | Tunic | Kurta | Kurtas | Kurti | Saree | Dupatta
  | Churidar | Salwar | Leggings | Jeggings | Capris | Jeans | Trousers | Trouser | Chinos | Pants | Shorts | Skirt
  | Dress | Jumpsuit | Romper | Dungarees | Track Pants | Track Pant | Lounge Pants | Tracksuit | Sweatshirt | Sweater
  | Pullover | Cardigan | Shrug | Jacket | Blazer | Waistcoat | Jersey | Vest | Innerwear Vest | Briefs | Brief | Trunks
  | Boxers | Bra | Camisole | Nightdress | Night Suit | Robe | Swimsuit | Socks | Stockings | Tights | Shoes | Shoe
  | 2*Casual Shoes | Casual Shoe | 2*Sports Shoes | Sports Shoe | Formal Shoes | Sneakers | Sandals | Sandal | Floaters
  | 2*Flip Flops | Flip Flop | Slippers | Slipper | Heels | Wedges | Flats | Boots | Ballerinas | Loafers | 3*Watch
  | 2*Sunglasses | Belt | Belts | Wallet | Wallets | Purse | Clutch | Handbag | Handbags | Bag | Backpack | Rucksack
  | Duffle Bag | Sling Bag | Laptop Bag | Cap | Caps | Hat | Scarf | Stole | Muffler | Gloves | Tie | Cufflinks
  | Suspenders | Earrings | Necklace | Pendant | Bracelet | Bangle | Ring | Wristband | Headband | Umbrella
cosmetic: >-
  Perfume | Deo | Deodorant | Fragrance | Body Mist | Lipstick | Lip Gloss | Lip Liner | Lip Balm | Nail Polish
  | Foundation | Compact | Concealer | Blush | Mascara | Kajal | Eyeliner | Eye Shadow | Eye Pencil | Primer | Face Wash
  | Cleanser | Toner | Scrub | Mask | Serum | Cream | Day Cream | Night Cream | Lotion | Moisturiser | Sunscreen
  | Shampoo | Conditioner | Soap | Shower Gel
gadget: >-
  3*hard drive | solid state drive | 2*flash drive | memory card | sd card | card reader | memory | memory module
  | motherboard | processor | graphics card | video card | sound card | network adapter | power supply | router | modem
  | switch | ethernet switch | access point | hub | antenna | 2*laptop | notebook | netbook | tablet | desktop | computer
  | pc | server | 2*monitor | display | 2*keyboard | 2*mouse | trackball | webcam | microphone | 2*headset
  | 2*headphones | headphone | earphones | earbuds | 2*speakers | 2*speaker | loudspeaker | subwoofer | amplifier
  | receiver | turntable | radio | boombox | mp3 player | dvd player | cd player | media player | ipod | tv | hdtv
  | television | projector | projection screen | remote | remote control | 2*camera | digital camera | camcorder | lens
  | tripod | flash | filter | binoculars | telescope | gps | phone | telephone | handset | printer | scanner | copier
  | shredder | laminator | calculator | ink cartridge | toner cartridge | toner | ribbon | 2*battery | batteries
  | charger | adapter | surge protector | docking station | dock | enclosure | fan | cooler | heatsink | mount
  | wall mount | bracket | stand | rack | shelf | controller | gamepad | joystick | software | dvd | microwave
  | microwave oven | dishwasher | refrigerator | freezer | washer | dryer | range | cooktop | vacuum | blender | toaster
  | coffee maker | air conditioner | dehumidifier | security system | home theater system | speaker system
office: >-
  labels | label | folders | file folders | binder | dividers | tabs | envelopes | envelope | paper | photo paper | pad
  | notebook | planner | calendar | cards | forms | pen | pens | pencil | marker | markers | highlighter | eraser
  | stapler | staples | clips | tape | scissors | trimmer | punch | stamp | board | easel | sign | holder | tray
  | organizer | file cabinet | mat | chair mat | chair | desk | table | bookcase | cart | wastebasket | dispenser
  | wrist rest | mouse pad | footrest | badges | clipboard | mailers | refill | {head_electronics}
accessory: >-
  4*case | 2*cover | sleeve | skin | pouch | holster | folio | bag | shell | stand | dock | mount | charger | battery
  | screen protector | stylus | armband | strap | keyboard
connector: >-
  3*adapter | 3*cable | converter | coupler | cord
furniture: >-
  3*table | 3*chair | chairs | sofa | couch | loveseat | sectional | futon | daybed | recliner | armchair | ottoman | pouf
  | bench | stool | bar stool | counter stool | 2*bed | bed frame | bunk bed | bunk beds | headboard | crib | mattress
  | nightstand | dresser | chest | wardrobe | armoire | vanity | bathroom vanity | 2*desk | writing desk | computer desk
  | 2*cabinet | storage cabinet | sideboard | buffet | credenza | hutch | bookcase | bookshelf | shelf | shelves
  | shelving unit | coffee table | end table | side table | console table | dining table | dressing table | tv stand
  | dining chair | office chair | rocking chair | lounge chair | accent chair | kitchen island | cart | coat rack
  | shoe rack | wine rack | hammock | swing | glider | chaise
houseware: >-
  2*rug | area rug | runner | mat | doormat | carpet | curtains | curtain | curtain rod | drapes | blinds | valance
  | pillow | throw pillow | cushion | blanket | throw | quilt | comforter | duvet | duvet cover | sheets | bedding
  | towel | towels | tablecloth | napkins | mirror | clock | vase | planter | pot | candle | candle holder | lantern
  | frame | print | poster | painting | art | wall art | decor | wall decor | sculpture | statue | figurine | wreath
  | ornament | wallpaper | tile | tiles | flooring | lamp | floor lamp | table lamp | chandelier | sconce | light
  | lights | ceiling fan | sink | kitchen sink | faucet | toilet | bathtub | tub | shower head | door | doors | knob
  | knobs | handle | hooks | hinge | legs | base | basket | bin | box | hamper | tray | rack | organizer | container
  | jar | canister | bowl | plate | plates | mug | glasses | cutlery | flatware | dinnerware | cookware | pan | skillet
  | saucepan | kettle | teapot | colander | grater | whisk | knife | ladder | umbrella | gazebo | grill | fountain
  | fireplace | heater | cover | slipcover | furniture | accessories
room_thing: >-
  shelves | rug | curtains | mirror | lamp | lights | bench | cabinet | clock | mat | hooks | basket
dish: >-
  soup | stew | salad | sandwich | wrap | burrito | taco | pizza | pie | cake | cookies | muffin | bread | roll | pudding
  | ice cream | frozen yogurt | yogurt | smoothie | milkshake | syrup | jam | dip | sausage | casserole | curry | omelet
  | pancakes | waffles | cereal | granola | crackers | pretzels | popcorn | candy | fudge | cheesecake | sorbet | tea
ingredient: >-
  beef | pork | lamb | veal | chicken | turkey | duck | ham | bacon | fish | salmon | tuna | cod | sardines | anchovies
  | shrimp | crab | eggs | egg | rice | pasta | noodles | beans | lentils | chickpeas | tofu | potatoes | tomatoes | onion
  | onions | garlic | shallots | ginger | carrots | celery | spinach | broccoli | mushrooms | olives | artichokes | corn
  | peas | peaches | pears | apples | lemon | almonds | walnuts | raisins | cheese | butter | milk | flour | sugar | salt
  | cloves | cinnamon | nutmeg | cumin | paprika | basil | thyme | parsley | mint | honey | {head_food}
flavour: >-
  chocolate | vanilla | strawberry | caramel | maple | lemon | cherry | coconut | mint | honey | almond | pecan | walnut
  | butter | cinnamon | apple | banana | coffee | toffee | cheese | garlic | onion | tomato | vegetable | mushroom
  | chicken | beef | pork | turkey | bean | spinach | peanut butter | chocolate chip | cookies and cream
cooking: >-
  cooked | raw | fried | baked | grilled | steamed | roasted | smoked | boiled | stewed | dried | canned | pickled
food_with: >-
  2*with {ingredient} | with {ingredient} and {ingredient} | 2*and {ingredient} | in {flavour} sauce | on {flavour} bread
  | and vegetables including {ingredient} | served with {dish}
  | in {liquid} | {kept} in {liquid} | stuffed with {ingredient} | topped with {ingredient} | made with {ingredient} | or {ingredient}
kept: >-
  canned | preserved | marinated | bottled | packed | cooked | poached | soaked | pickled | jarred | simmered
liquid: >-
  water | brine | syrup | sunflower oil | olive oil | oil | juice | vinegar | tomato sauce

brand: >-
  4*{creator} | 3*{rare} | {invented} | {word} | 2*{word} {word} | {rare} {rare} | {rare} {word} | {rare} and {rare}
line: >-
  3*{word} | 2*{rare} | {invented} | {word} {word} | {rare} {number} | {rare} series | {word} {edition} | {product_name}
edition: >-
  ii | iii | pro | plus | max | xl | lite | ultra | mini | se | elite | series | collection | 2nd generation | mark 2
gender: >-
  5*Men | 5*Women | Men's | Women's | Mens | Womens | 2*Unisex | Boys | Girls | Kids Boys | Kids Girls | Kids Unisex
  | Girl's | Boy's | Ladies | Infant
colour: >-
  3*black | 3*white | 2*blue | 2*grey | 2*brown | red | green | pink | purple | yellow | orange | beige | navy | navy blue
  | olive | maroon | cream | off white | silver | gold | golden | tan | khaki | charcoal | teal | turquoise | peach
  | coral | mustard | rust | lavender | magenta | multi coloured | grey melange | light blue | dark grey | coffee brown
  | sea green | mahogany | graphite | {color}
colour_part: >-
  {colour}, | {colour}/{colour}, | {finish},
pattern: >-
  printed | striped | stripes | check | checked | solid | plain | floral | embroidered | graphic | woven | washed
cloth: >-
  cotton | leather | denim | silk | linen | wool | canvas | suede | fleece | lace | knit | nylon | polyester
cut: >-
  slim fit | regular fit | long sleeve | sleeveless | v-neck | round neck | high waist | hooded | lightweight | oversized
size: >-
  small | medium | large | xl | size {count} | one size
fashion_tail: >-
  with {apparel} | {code} | pack of {count} | combo | set | for {gender} | - {colour}
spec: >-
  {number} gb | {number}gb | {count} tb | {number}-inch | {number} inch | {number} ' | {count}.{count} ghz | {number} watt
  | {number}w | {count}-port | {count} ft . | {number}mm | {count}.{count} cu . ft . | {number} mp | {count}-way
  | {number} x {number} | {count}-channel | {number} rpm | {number}v | 1080p | {acronym} | {port} | {UoM}
acronym: >-
  ssd | hdd | hd | lcd | led | dvr | gps | pci | sata | ddr3 | rgb | oem | af | dc | usm | xl | mlc | sdhc | atx | ups
port: >-
  usb | usb 2.0 | usb 3.0 | hdmi | dvi | vga | displayport | mini usb | rca | sata | firewire | 3.5mm | ethernet | serial
feature: >-
  2*wireless | 2*portable | 2*external | internal | bluetooth | usb | stereo | digital | optical | compact | slim | mini
  | universal | rechargeable | replacement | cordless | high speed | heavy duty | professional | premium | ergonomic
  | adjustable | dual | widescreen | noise canceling | built-in | in-ceiling | flush mount | wall mounted | desktop
  | indoor outdoor | waterproof | automatic | manual | electric | motorized | backup | gaming | multimedia | hi-fi
  | self-adhesive | recycled | reversible | retractable | low profile | full size | all-weather | accessory | {modifier}
finish: >-
  wood | wooden | metal | glass | plastic | leather | faux leather | silicone | rubber | steel | stainless steel | oak
  | walnut | bamboo | wicker | rattan | marble | ceramic | brass | chrome | velvet | fabric | resin | acrylic | crystal
  | aluminum | wool | jute | matte | {material}
device: >-
  iphone | iphone {count} | ipad | ipad {count} | ipod nano | kindle | macbook pro | galaxy s{count} | blackberry {number}
  | xbox 360 | nintendo ds | {creator} {code} | {number}-inch laptops | {creator} {gadget}
electronics_tail: >-
  2*with {gadget} | w {feature} {gadget} | for {device} | for {creator} {gadget} | 2*{colour} | - {colour} | {spec}
  | {pack} | & {gadget} | {line} | - {spec} - {spec} | ( {colour} ) | with {spec} {feature} {gadget} and {gadget}
  | refurbished | by {brand}
office_tail: >-
  {number} box | {number} pack | {number} sheets | letter {colour} | legal | dozen | {word} tip {colour} ink | - {code}
  | {number}w x {number}d x {number}h
package: >-
  4*set | 2*sets | combination | combo | bundle | pair | pack | set of {count}
pack: >-
  {count} pack | {count}-pack | {count}pk | {number} count | {number} ct | pack of {count} | {number} oz | {number} g
pack_of: >-
  pack of {count} | set of {count} | pair of | box of {number} | {count} piece | {count}-pack | bag of | lot of {number}
range: >-
  {invented} | {rare}
dimensions: >-
  3*{number}x{number} cm | 3*{number}x{number}x{number} cm | {number} cm | {number}x{number}x{number}-{number} cm
  | {number}" x {number}" | {count}.{count} l
style: >-
  modern | rustic | farmhouse | vintage | antique | industrial | mid century | contemporary | traditional | coastal | boho
  | french | moroccan | japanese | mexican | unique | large | small | tall | narrow | round | square | oval | outdoor
  | indoor | folding | swivel | upholstered | tufted | woven | wall mounted | free standing | floating | hanging
  | adjustable | stackable | reclining | extendable | power | king | queen | twin | full length | kids | decorative
  | {finish} | {colour} | {adjective}
room: >-
  bathroom | bedroom | living room | hallway | entryway | nursery | garage | patio | dorm | laundry room
home_with: >-
  2*with {home} | with {count} {home} | with {colour?} {finish} {home_part} | w {home_part} | with {home_part}
  | including {home} | without {home_part} | and {home_part} | for {room}
home_part: >-
  top | legs | base | frame | drawers | doors | shelves | storage | wheels | arms | cushions | lid | handles | seat
purpose: >-
  2*for {room} | for kids | for {thing} | for small spaces | under {number} dollars | for outdoors | that folds | on sale
request: >-
  I need a | I want a | I am after a | I'm searching for a | we are looking for a | do you sell a | can you find me a
  | show me a | I would like to buy a | where can I get a | please recommend a | I am shopping for a | looking for a
more_electronics: >-
  a/v receiver | audio cable | audio player | audio system | baby monitor | bar code scanner | battery charger
  | battery grip | blu-ray player | boom box | business cards | cable lock | cable modem | cable ties | camera bag
  | camera case | car charger | car stereo | card case | carrying case | cash box | ceiling mount | cell phone
  | cleaning kit | clock radio | coaxial cable | computer case | cooling pad | copy holder | copy paper
  | correction tape | cpu cooler | cpu fan | desk lamp | desk organizer | desk pad | digital frame
  | digital photo frame | digital picture frame | disc player | display stand | document holder | drive bay
  | drive enclosure | drum unit | dvd burner | dvd drive | dvd recorder | dvd writer | e-book reader | ebook reader
  | ethernet adapter | ethernet cable | extension cable | extension cord | fax machine | file box | file folder
  | file jackets | file pockets | flash card | flash memory card | flat panel mount | fm transmitter | game console
  | glue stick | gps navigator | gps receiver | graphics tablet | hard disk | hard disk drive | hdmi switch
  | head unit | home theater | index cards | index dividers | ink pad | ink refill | ink tank | keyboard drawer
  | keyboard tray | kvm switch | label maker | label printer | label tape | laminating pouches | laptop bag
  | laptop sleeve | laptop stand | laser pointer | laser printer | lens cap | lens filter | lens hood | letter opener
  | line conditioner | maintenance kit | memory stick | messenger bag | micro sd card | microsd card | microsdhc card
  | monitor arm | mounting bracket | mounting kit | mp4 player | name badges | network cable | network camera
  | network card | network switch | notebook case | optical drive | paper clips | paper shredder | paper tray
  | paper trimmer | patch cable | patch cord | pencil sharpener | phone system | photo printer | power adapter
  | power amplifier | power bank | power cable | power cord | power inverter | power strip | print cartridge
  | print server | printer cable | privacy filter | projector lamp | projector mount | projector screen | push pins
  | radar detector | range extender | range hood | report cover | ring binder | rubber bands | sdhc card
  | security camera | sheet protectors | shipping labels | sound bar | speaker cable | speaker mount | speaker stand
  | speaker wire | staple remover | sticky notes | storage box | surge suppressor | tape dispenser | tape drive
  | thermal paper | time clock | touch screen | travel charger | tv mount | tv tuner | two-way radio | usb cable
  | usb drive | usb hub | vga cable | video cable | video camera | video game | voice recorder | wall charger
  | wall plate | weather radio | weather station | web camera | white board | wine cooler | writing pad | ice maker
  | trash compactor | wall oven | food processor | air purifier | water filter | amplifier | equalizer | tuner
  | splitter | transmitter | repeater | monopod | barebone | nas | ups | ssd | ram | cpu | gpu | netbook | ultrabook
  | workstation | mousepad | keypad | presenter | speakerphone | intercom | soundbar | woofer | tweeter | viewfinder
  | lamp | bulb | cartridge | drum | fuser | printhead | transceiver | module | kit | card | drive | player | system
more_home: >-
  accent table | adirondack chair | air mattress | alarm clock | arm chair | baking dish | baking sheet | bar cart
  | bar table | bath mat | bath rug | bath towel | beach towel | bean bag | bed base | bed skirt | bedside table
  | bird bath | bird feeder | bird house | book case | bottle opener | box spring | bread box | cabinet knob
  | cabinet pull | cake pan | cake stand | can opener | ceiling light | chair cushion | chair pad | chaise lounge
  | changing table | cheese board | chest of drawers | china cabinet | christmas tree | closet organizer
  | clothes rack | coat hook | coat stand | coffee mug | cookie jar | corner shelf | curtain panel | cushion cover
  | cutting board | day bed | deck box | desk chair | dining bench | dish rack | dog bed | dog crate | door handle
  | door knob | door mat | door stop | drawer pull | drawer unit | dutch oven | file cabinet | filing cabinet
  | fire pit | floor mirror | flower pot | foot stool | frying pan | futon cover | game table | garden bench
  | hall tree | hand towel | high chair | ironing board | jewelry box | kitchen cart | kitchen faucet | lamp shade
  | laundry basket | laundry hamper | lawn chair | light bulb | light fixture | loft bed | love seat | magazine rack
  | mattress pad | mattress protector | mattress topper | medicine cabinet | mixing bowl | murphy bed | nesting tables
  | night light | night stand | patio chair | patio table | patio umbrella | pendant light | picnic table
  | picture frame | pillow case | pillow cover | plant stand | platform bed | pool table | porch swing | pot rack
  | pub table | quilt cover | roller blind | room divider | salad bowl | seat cushion | serving tray | shoe cabinet
  | shoe storage | shower caddy | shower curtain | shower door | sleeper sofa | soap dish | soap dispenser | sofa bed
  | sofa table | spice rack | step ladder | step stool | stock pot | storage bench | storage bin | storage unit
  | string lights | table cloth | table runner | tea kettle | throw blanket | toilet brush | toilet paper holder
  | toilet seat | towel bar | towel rack | towel ring | toy box | track lighting | trash can | trundle bed | tv unit
  | umbrella stand | vanity light | wall cabinet | wall clock | wall hook | wall mirror | wall sconce | wall shelf
  | waste basket | window film | wine glass | work bench | worktop | countertop | backsplash | banquette | bassinet
  | bedspread | bidet | coverlet | decal | etagere | footboard | mailbox | mural | pergola | pillowcase | placemat
  | settee | sham | shed | shutters | tapestry | trellis | trunk | underframe | upright | section | insert | panel
  | rail | drawer | lid | leg | seat | top | unit | storage | lighting | seating | hardware | faucets | stools
  | tables | lamps | rugs | pillows | desks | cabinets | beds
more_fashion: >-
  Baseball Cap | Bath Robe | Beauty Kit | Body Lotion | Body Spray | Body Wash | Boxer Shorts | Canvas Shoes
  | Card Holder | Cargo Pants | Coin Purse | Dress Material | Eau De Toilette | Eye Cream | Eye Liner | Face Cream
  | Face Mask | Face Pack | Gift Set | Hair Band | Hair Colour | Hair Oil | Hand Bag | Hand Cream | Key Chain
  | Lip Colour | Lounge Shorts | Messenger Bag | Mobile Pouch | Nail Enamel | Nail Paint | Night Dress | Pocket Square
  | Rain Jacket | Running Shoes | Salwar Suit | Shoe Laces | Shoulder Bag | Sports Bra | Sports Sandals | Tank Top
  | Tote Bag | Track Jacket | Track Suit | Travel Bag | Trolley Bag | Waist Pouch | Water Bottle | Wrist Band
  | Wrist Watch | Booties | Clogs | Moccasins | Pumps | Stilettos | Patiala | Pyjamas | Lehenga | Sherwani | Shapewear
  | Sweaters | Jackets | Watches | Ties | Scarves | Bags | Backpacks | Football | Basketball | Towel | Nightwear
  | Polo | Sock | Trunk | Boxer | Capri | Legging | Jean | Short | Earring | Bangles
more_food: >-
  angel food cake | apple butter | baby food | baked beans | bean sprouts | beef jerky | breakfast bar
  | brussels sprouts | candy bar | cereal bar | cheese spread | chili con carne | chop suey | chow mein | coffee cake
  | cole slaw | corn bread | corn dog | corned beef | cottage cheese | crab cake | cream cheese | cream puff
  | egg foo yung | egg roll | egg salad | energy drink | english muffin | fish sticks | french fries | fried rice
  | fruit cocktail | fruit juice | fruit salad | graham crackers | granola bar | green beans | ground beef
  | hash browns | hot chocolate | hot dog | hush puppy | ice cream bar | ice cream cone | ice cream sandwich
  | iced coffee | lima beans | lo mein | luncheon meat | macaroni and cheese | meat pie | nutrition bar | onion rings
  | peanut butter | pinto beans | pork chop | pork rinds | pot pie | pot roast | potato chips | potato salad
  | pound cake | refried beans | rice cake | rice pudding | roast beef | root beer | salad dressing | sloppy joe
  | soft drink | sour cream | soy milk | soy sauce | sports drink | spring roll | string beans | summer squash
  | sweet potato | sweet roll | tortilla chips | trail mix | tuna salad | turnip greens | water chestnuts | wheat germ
  | winter squash | yogurt parfait
cocktail: >-
  Bloody Mary | Black Russian | White Russian | Moscow Mule | Old Fashioned | Whiskey Sour | Tom Collins | Mai Tai
  | Pina Colada | Long Island iced tea | Tequila Sunrise | Irish Coffee | Gin Fizz | Gin and Tonic | Rum and Cola
  | Singapore Sling | Sea Breeze | Hot Toddy | Cuba Libre | Dark and Stormy | Margarita | Mojito | Martini | Manhattan
  | Daiquiri | Negroni | Mimosa | Gimlet | Screwdriver | Sangria

# The rules whose entries go into the tagger's lexicon.
type_slots: >-
  apparel | cosmetic | gadget | office | accessory | furniture | houseware | dish | ingredient
  | more_electronics | more_home | more_fashion | more_food | cocktail
