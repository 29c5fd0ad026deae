/**
 * Every word of the sample conversations. The vocabulary is closed and small, so that a word-level model can
 * learn it. In a template, NAME stands for a person and VALUE for one of the topic's values.
 *
 * A question shares a stem with its statement, and with few others, so that BM25 finds the evidence.
 */
export interface Topic {
  values: readonly string[];
  statements: readonly string[];
  question: string;
}

export interface FactTopic extends Topic {
  /** How the speaker refers back to it. */
  about: string;
}

/** Something done on the day of the session, so it can be asked about in two ways. */
export interface EventTopic extends Topic {
  when: string;
}

const list = (items: string): string[] => items.trim().split(/\s*,\s*/);

export const NAMES = list(`
  Alice, Amir, Anna, Ben, Carlos, Chloe, Daniel, Elena, Emma, Felix, Grace, Hannah, Henry, Ivan, Jack, Julia,
  Kate, Laura, Leo, Lucas, Maria, Maya, Nina, Noah, Omar, Paul, Priya, Rosa, Sam, Sara, Tom, Victor`);

const PETS = list("Biscuit, Buddy, Coco, Daisy, Ginger, Luna, Milo, Oscar, Pepper, Rocky, Shadow, Ziggy");
const CITIES = list(
  "Berlin, Boston, Cairo, Chicago, Dublin, Lisbon, London, Madrid, New York, Paris, Rome, Tokyo",
);
const JOBS = list("bus driver, chef, dentist, doctor, farmer, lawyer, librarian, nurse, pilot, teacher");
const COLORS = list("black, blue, brown, green, pink, purple, red, silver, white, yellow");
const THINGS = list("bike, camera, clock, kettle, ladder, lamp, laptop, radio, telescope, tent");
const SIGHTS = list("bridge, castle, forest, garden, harbor, lake, lighthouse, market, museum, waterfall");

/** Stated in one turn. */
export const FACTS: readonly FactTopic[] = [
  {
    values: PETS,
    statements: ["My dog is called VALUE.", "We have a dog now, and we call him VALUE."],
    question: "What is NAME's dog called?",
    about: "my dog",
  },
  {
    values: PETS,
    statements: ["I named my cat VALUE.", "My cat VALUE sleeps all day."],
    question: "What is the name of NAME's cat?",
    about: "my cat",
  },
  {
    values: CITIES,
    statements: ["I live in VALUE now.", "I really like living in VALUE."],
    question: "Where does NAME live?",
    about: "where I live",
  },
  {
    values: CITIES,
    statements: ["I was born in VALUE.", "Did you know that I was born in VALUE?"],
    question: "Where was NAME born?",
    about: "where I was born",
  },
  {
    values: JOBS,
    statements: ["I have a new job as a VALUE.", "My job as a VALUE keeps me busy."],
    question: "What is NAME's job?",
    about: "my job",
  },
  {
    values: JOBS,
    statements: ["My sister works as a VALUE.", "My sister is a VALUE, and she loves it."],
    question: "What does NAME's sister work as?",
    about: "my sister",
  },
  {
    values: list("chess, dancing, fishing, hiking, knitting, pottery, rock climbing, sailing, surfing, yoga"),
    statements: ["My new hobby is VALUE.", "I took up VALUE as a hobby."],
    question: "What is NAME's hobby?",
    about: "my hobby",
  },
  {
    values: list("banjo, cello, clarinet, drums, flute, guitar, harp, piano, trumpet, violin"),
    statements: ["I play the VALUE in a band.", "I am learning to play the VALUE."],
    question: "What instrument does NAME play?",
    about: "what I play",
  },
  {
    values: list("curry, dumplings, fried rice, noodles, pancakes, pasta, pizza, soup, sushi, tacos"),
    statements: ["My favorite food is VALUE.", "For me, no food is better than VALUE."],
    question: "What is NAME's favorite food?",
    about: "food",
  },
  {
    values: COLORS,
    statements: ["My new car is VALUE.", "I drive a little VALUE car."],
    question: "What color is NAME's car?",
    about: "my car",
  },
  {
    values: list("art, biology, chemistry, economics, geography, history, law, math, music, physics"),
    statements: ["I studied VALUE in college.", "Back in college, I studied VALUE."],
    question: "What did NAME study in college?",
    about: "college",
  },
  {
    values: list("bees, crowds, flying, heights, horses, mice, sharks, snakes, spiders, thunder"),
    statements: ["I have always been afraid of VALUE.", "To be honest, I am afraid of VALUE."],
    question: "What is NAME afraid of?",
    about: "being afraid",
  },
  {
    values: list("apple juice, cocoa, coffee, lemonade, milk, mint tea, orange juice, water"),
    statements: ["I drink VALUE every morning.", "Every morning starts with a cup of VALUE."],
    question: "What does NAME drink in the morning?",
    about: "my morning drink",
  },
  {
    values: list("baseball, basketball, cricket, golf, hockey, rugby, soccer, tennis, volleyball"),
    statements: ["I coach a VALUE team.", "On weekends I coach VALUE."],
    question: "What sport does NAME coach?",
    about: "what I coach",
  },
];

/** Stated in one turn. Each says "today", which makes the session's day the right answer to `when`. */
export const EVENTS: readonly EventTopic[] = [
  {
    values: SIGHTS,
    statements: ["I visited the VALUE today.", "Today I finally visited the VALUE."],
    question: "What did NAME visit?",
    when: "When did NAME visit the VALUE?",
  },
  {
    values: SIGHTS,
    statements: ["I painted a VALUE today.", "Today I painted a picture of a VALUE."],
    question: "What did NAME paint?",
    when: "When did NAME paint a VALUE?",
  },
  {
    values: THINGS,
    statements: ["I fixed my old VALUE today.", "Today I finally fixed the VALUE."],
    question: "What did NAME fix?",
    when: "When did NAME fix the VALUE?",
  },
  {
    values: THINGS,
    statements: ["I borrowed a VALUE from a friend today.", "Today I had to borrow a VALUE."],
    question: "What did NAME borrow?",
    when: "When did NAME borrow a VALUE?",
  },
  {
    values: list("bagels, banana bread, brownies, cookies, croissants, muffins, pretzels, scones"),
    statements: ["I baked VALUE today.", "Today I baked VALUE for the family."],
    question: "What did NAME bake?",
    when: "When did NAME bake VALUE?",
  },
  {
    values: list("basil, beans, carrots, onions, potatoes, strawberries, sunflowers, tomatoes, tulips"),
    statements: ["I planted VALUE today.", "Today I planted some VALUE behind the house."],
    question: "What did NAME plant?",
    when: "When did NAME plant VALUE?",
  },
  {
    values: list("book club, choir, drama club, gym, quiz team, running club"),
    statements: ["I joined a VALUE today.", "Big news: today I joined a VALUE."],
    question: "What did NAME join?",
    when: "When did NAME join a VALUE?",
  },
  {
    values: list("bed, carpet, chair, desk, fridge, mirror, sofa, table"),
    statements: ["I ordered a new VALUE today.", "Today I ordered a VALUE for the house."],
    question: "What did NAME order?",
    when: "When did NAME order a VALUE?",
  },
  {
    values: list("bear, deer, dolphin, fox, hawk, rabbit, seal, whale, wolf"),
    statements: ["I spotted a VALUE today.", "Today I spotted a VALUE on my walk."],
    question: "What animal did NAME spot?",
    when: "When did NAME spot a VALUE?",
  },
  {
    values: list("concert, conference, festival, lecture, parade, picnic, wedding, workshop"),
    statements: ["I attended a VALUE today.", "Today I attended a VALUE with a friend."],
    question: "What did NAME attend?",
    when: "When did NAME attend a VALUE?",
  },
];

/** Stated in two turns with a value each, and answered by both values. */
export const PAIRS: readonly Topic[] = [
  {
    values: list("Arabic, Dutch, French, German, Greek, Hindi, Italian, Korean, Polish, Spanish"),
    statements: ["I can speak VALUE.", "I speak VALUE quite well."],
    question: "Which languages does NAME speak?",
  },
  {
    values: list("Brazil, Canada, Chile, Iceland, India, Kenya, Mexico, Norway, Peru, Vietnam"),
    statements: ["I once traveled to VALUE.", "I loved traveling in VALUE."],
    question: "Which countries has NAME traveled to?",
  },
  {
    values: list("buttons, coins, comics, hats, maps, postcards, records, shells, stamps, watches"),
    statements: ["I collect VALUE.", "I have a big collection of VALUE."],
    question: "What does NAME collect?",
  },
  {
    values: list("cheese, dust, eggs, honey, peanuts, pollen, shrimp, wheat, wool"),
    statements: ["I am allergic to VALUE.", "It turns out that I am allergic to VALUE."],
    question: "What is NAME allergic to?",
  },
];

/** Exchanges that answer no question. Here NAME is the listener. */
export const GREETINGS: readonly (readonly [string, string])[] = [
  ["Hi NAME! How are you?", "Hi NAME! I am fine, thanks."],
  ["Hello NAME, good to see you.", "Good to see you too!"],
  ["Hey NAME, what is new?", "Oh, quite a lot!"],
  ["It has been a while, NAME.", "Yes, it has. I missed you."],
];

export const SMALL_TALK: readonly (readonly [string, string])[] = [
  ["The weather is lovely today.", "Yes, I hope it stays that way."],
  ["How is work these days?", "Busy, but I like it."],
  ["Did your family like the food?", "Yes, they loved it."],
  ["You should visit us some day.", "I would love to!"],
  ["Do you have plans for the weekend?", "No, I just want to sleep."],
  ["I heard a dog all morning.", "Oh no, that is too bad."],
];
