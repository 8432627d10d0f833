/** Words with which people agree, thank, greet or urge on. None can state a fact or a rule, alone or with the others. */
const WORDS = new Set(
  `go on ahead continue proceed resume carry keep going next again retry try do it that this so please pls now then and
  yes y yeah yep yup ok okay k sure fine good great nice cool perfect awesome excellent right correct done lgtm looks
  sounds no n nope stop wait thanks thank you thx ty very much a lot hi hello hey morning bye for the
  run tests test commit push fix
  ja nein danke weiter bitte oui non merci sí si gracias sigue vale sim não obrigado да нет спасибо дальше
  好 好的 是 是的 对 继续 谢谢 你好 はい いいえ 続けて ありがとう 네 계속 감사합니다`.split(/\s+/),
);
const MAX_WORDS = 6;

/** Whether a message is only "go", "thanks" or the like, or a bare command, so that its turn needs no extractor. */
export function teachesNothing(message: string): boolean {
  if (/^\s*\/[\w:.-]+\s*$/.test(message)) return true;
  const words = message.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  // "No tests" may be a rule.
  const forbids =
    words.some((word) => ['no', 'stop'].includes(word)) &&
    words.some((word) => /^(run|tests?|commit|push)$/.test(word));
  return words.length <= MAX_WORDS && words.every((word) => WORDS.has(word)) && !forbids;
}
