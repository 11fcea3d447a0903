import { EDGE, escaped } from "./words.ts";

// The words that mark a roll. They are here and not in `lang/`, so that every client listens for the same ones.

/** Each is also its setting's default, and then stands for that word in every language. */
export type RollKind = "attack" | "damage";

/** Patterns. `other` tells of a roll that only mentions damage: a save, a check, healing or a resistance. */
type Language = Record<RollKind | "other", string>;

/** `*` stands for any letters. */
function whole(pattern: string): string {
  return `${EDGE}(?:${pattern.replaceAll("*", "\\p{L}*")})${EDGE}`;
}

const ENGLISH = {
  attack: whole("attacks?(?: roll)?"),
  damage: whole("damages?(?: roll)?"),
  other: whole(
    "(?:save|saving|check|test|heal(?:ed|ing)?|cured?|mend|repair|restored?|recovery?|regain|regeneration|temporary|resist(?:ance)?|reduction|soak|absorb)s?",
  ),
};

const LANGUAGES: Language[] = [
  ENGLISH,
  // German joins its nouns, so these may end a longer word.
  {
    attack: `angriff(?:e|s|swurf)?${EDGE}`,
    damage: `sch[aä]den(?:s|swurf)?${EDGE}`,
    other: `rettungsw|probe${EDGE}|heil(?:ung|en|t|trank)|reparatur|regenerat|temporär|resistenz|widerstand|redu[kz]|absor`,
  },
  {
    attack: whole("(?:jet d['’])?attaques?"),
    damage: whole("(?:jet de )?(?:d[ée]g[âa]ts?|dommages?)"),
    other: whole("sauvegarde|soins?|soigne*|guéri*|répar*|récup*|régénér*|temporaires?|résist*|réduction|absor*"),
  },
  {
    attack: whole("(?:tirada de )?ataques?"),
    damage: whole("(?:tirada de )?da[ñn]os?"),
    other: whole(
      "salvación|prueba|cura(?:r|ción)?|sana(?:r|ción)|repara*|recupera*|temporal*|resist*|reducción|absor*",
    ),
  },
  {
    attack: whole("(?:(?:rolagem|jogada) de )?ataques?"),
    damage: whole("(?:(?:rolagem|jogada) de )?danos?"),
    other: whole("salvaguarda|teste|curar?|repar[ao]*|recupera*|temporári*|resist*|redução|absor*"),
  },
  {
    attack: whole("(?:tiro d(?:i |['’]))?attacc(?:o|hi)|tiro per colpire"),
    damage: whole("(?:tiro (?:per i|per il|dei) )?dann[oi]"),
    other: whole(
      "salvezza|prova|cura(?:re)?|guari(?:gione|re|sce)|ripara*|recuper*|temporane*|resist*|riduzione|assorb*",
    ),
  },
  {
    attack: whole("(?:rzut (?:na )?)?atak(?:u|i|iem)?"),
    damage: whole("(?:rzut (?:na )?)?obra[żz]e(?:ń|n|ni*)"),
    other: whole("obronn*|*leczeni*|[uw]?y?leczy*|napraw*|regenerac*|tymczasow*|odporno*|redukcj*"),
  },
  {
    attack: whole("(?:бросок (?:на )?)?атак(?:а|и|у|е|ой)"),
    damage: whole("(?:бросок (?:на )?)?(?:урон(?:а|у|е|ом)?|повреждени*)"),
    other: whole("спас(?:брос|ени)*|проверк*|*лечени*|исцел*|ремонт*|восстан*|временн*|сопротивл*|снижени*|поглощ*"),
  },
  {
    attack: "攻[击擊](?:[掷擲]?骰|[检檢]定)?",
    damage: "[伤傷]害(?:[掷擲]?骰)?",
    other: "豁免|[检檢]定|治[疗療愈]|[恢回修][复復]|[临臨][时時]|抗[性力]|[减減]免|吸收",
  },
];

interface Marker {
  word: RegExp;
  /** Only English and the word's own language count, as a German "Probe" is a check and an English one is not. */
  other: RegExp;
}

function marker(word: string, { other }: Language): Marker {
  return { word: new RegExp(word, "iu"), other: new RegExp(`${ENGLISH.other}|${other}`, "iu") };
}

/** A word that a language knows is found in all its forms. Any other is found whole, or in the plural. */
function markersOf(kind: RollKind, word: string): Marker[] {
  const isKnown = (language: Language): boolean => new RegExp(`^(?:${language[kind]})$`, "iu").test(word);
  const languages = word.toLowerCase() === kind ? LANGUAGES : LANGUAGES.filter(isKnown);
  if (languages.length > 0) return languages.map((language) => marker(language[kind], language));
  return [marker(whole(`${word.split("*").map(escaped).join("*")}s?(?: roll)?`), ENGLISH)];
}

const cache = new Map<string, Marker[]>();

/** `listed` is a setting's words, with commas between them. */
function markers(kind: RollKind, listed: string): Marker[] {
  const words = listed.split(/[,，、]/).map((word) => word.replace(/\*+/g, "*").trim());
  const all = cache.get(kind + listed) ?? words.flatMap((word) => (/[^*]/.test(word) ? markersOf(kind, word) : []));
  cache.set(kind + listed, all);
  return all;
}

/** Whether a flavour has one of the `listed` words. */
export function hasRollWord(kind: RollKind, listed: string, flavor: string): boolean {
  return markers(kind, listed).some(({ word }) => word.test(flavor));
}

/** Whether a flavour has one of the `listed` words for damage, but tells of a save, healing or the like. */
export function onlyMentionsDamage(listed: string, flavor: string): boolean {
  return markers("damage", listed).some(({ word, other }) => word.test(flavor) && other.test(flavor));
}

/** A flavour without the one of the `listed` words that ends it. */
export function withoutRollWord(kind: RollKind, listed: string, flavor: string): string {
  const starts = markers(kind, listed).map(({ word }) =>
    flavor.search(new RegExp(`(?:${word.source})[.!。！]*$`, "iu")),
  );
  return flavor.slice(0, Math.min(...starts.filter((start) => start >= 0)));
}
