// Six short lessons. Each is only a state of the page, with a paragraph and a question.
import { DEFAULT_FORM } from "./sources";
import type { Work } from "./work";

export interface Lesson {
  id: string;
  title: string;
  paragraph: string;
  question: string;
  preset: Partial<Work>;
}

function trained(id: string, vocabSize: string, work: Partial<Work>): Partial<Work> {
  const corpus = { kind: "preset", id } as const;
  const form = { ...DEFAULT_FORM, vocabSize, split: "none" };
  return { ...work, corpus, form, tokenizer: { kind: "recipe", corpus, form } };
}

export const LESSONS: Lesson[] = [
  {
    id: "bytes",
    title: "Everything is bytes",
    paragraph:
      "Before it learns anything, a tokenizer already has 256 tokens: one for each value of a " +
      "byte. UTF-8 spells every character with one to four bytes, so no text is ever unknown. " +
      "The slider is at 0 merges, and each token below is a single byte.",
    question: "Why does 猫 cost three tokens when “cat” also costs three? What will 🐈 cost?",
    preset: { text: "cat, Kätzchen, кот, 猫", merges: 0 },
  },
  {
    id: "merges",
    title: "The first merges",
    paragraph:
      "Training has one move: count every pair of neighbouring tokens, and replace the most " +
      "frequent pair with a new token. Then it counts again. Predict each merge of this " +
      "eleven-letter corpus before you see it.",
    question:
      "The second merge is a tie. Which tie rule settles it another way? Does the text end up shorter?",
    preset: trained("wikipedia", "259", { text: "aaabdaaabac", view: "steps", predict: true }),
  },
  {
    id: "size",
    title: "Size against length",
    paragraph:
      "Each merge makes texts shorter, so a model has fewer steps to take and you have fewer " +
      "tokens to pay for. Each also adds a row to the model's embedding table. The first merges " +
      "save a great deal; the later ones save little, and less still on text unlike the corpus.",
    question: "How many merges halve the length of the corpus? How many halve this text?",
    preset: {
      text: "Update the app, reboot your laptop, and check the wifi via Bluetooth or a USB cable.",
      view: "size",
    },
  },
  {
    id: "split",
    title: "Why split first",
    paragraph:
      "This tokenizer was trained with no split, so its merges run across spaces and " +
      "punctuation. It spends its vocabulary on whole phrases, and one word becomes different " +
      "tokens in different company. A split cuts the text into words first, and no merge crosses " +
      "a cut.",
    question:
      "How many different tokens hold “cat” here? Choose the gpt4 split, train, and recount.",
    preset: trained("harbour", "356", {
      text: "The harbour cat sleeps, and the cat is back. Is it a cat? My cat!",
    }),
  },
  {
    id: "languages",
    title: "Languages pay different prices",
    paragraph:
      "A tokenizer is brief in the languages it was trained on, and spells the others out in " +
      "bytes. The chart counts the tokens of one passage in twelve translations. The same " +
      "meaning can cost several times the money, and fill a context window several times faster.",
    question: "Which language gains most from GPT-2 to o200k? What must have changed?",
    preset: {
      tokenizer: { kind: "preset", id: "gpt2" },
      text: "Good morning. सुप्रभात। 早上好。",
      view: "compare",
      rivals: ["cl100k", "o200k"],
    },
  },
  {
    id: "special",
    title: "Special tokens",
    paragraph:
      "Some tokens are not learned but declared, to give the model a signal such as “a document " +
      "ends here”. They are found before splitting and never merged. The very same characters " +
      "can thus be one signal or several ordinary tokens: the Special tokens menu decides.",
    question: "Count them as plain text. Why should a chatbot do that to whatever a visitor types?",
    preset: {
      tokenizer: { kind: "preset", id: "cl100k" },
      text: "The end.<|endoftext|>A new beginning.",
    },
  },
];
