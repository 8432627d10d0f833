import { stem as stemOf } from 'porter2';

/** What a request wants done, or a tool does. */
export type Action = 'read' | 'create' | 'update' | 'delete';

/** The verbs that the names of tools have. */
const VERBS: Record<Action, string> = {
  read: 'get list search find read retrieve fetch query describe view show lookup return',
  create: 'create add post insert new write send',
  update: 'update edit patch modify change set rename move',
  delete: 'delete remove clear erase purge destroy uninstall',
};

/** Further words with which a request may begin. Elsewhere, many of them are nouns. */
const OPENINGS: Record<Action, string> = {
  read: `look see display check count summarise summarize give
    what which who where when why how is are was were do does did has have any`,
  create: 'make open raise file start log record register leave publish book comment reply note put',
  update: 'replace fix correct mark assign close reopen',
  delete: 'drop wipe forget discard kill trash',
};

/** A value in a request stands for its kind, and a phrase for its verb. Their own words would only mislead. */
export const REWRITES: readonly [RegExp, string][] = [
  [/\b(set|spin) up\b/gi, 'create'],
  [/\b(kick|fire) off\b/gi, 'start'],
  [/\b(shut down|(turn|switch) off)\b/gi, 'stop'],
  [/\b(get rid of|throw away|clean up)\b/gi, 'delete'],
  [/\b(look (up|for)|(is|are) there( any)?|has anyone)\b/gi, 'search'],
  [/\bsign off\b/gi, 'approve'],
  [/\b(tick|check|cross)( it| that| them)? off\b/gi, 'complete'],
  [/\b(let me know|tell me) (when|once)\b/gi, 'wait'],
  [/\b(keep in mind|don't forget)\b/gi, 'remember'],
  [/\bcheck (that|whether|if)\b/gi, 'verify'],
  [/\baround (here|me)\b/gi, 'nearby'],
  [/\bown copy\b/gi, 'fork'],
  [/\b(close|next) to (?=my|me|the|our)/gi, 'near '],
  [/\b(logged|signed) in as\b|\bwho am i\b/gi, 'whoami current user'],
  [/\bhttps?:\/\/\S+/g, 'url'],
  [/(?<!\S)[\w.+-]+@[\w-]+\.\S+/g, 'email'],
  [/(?<!\S)[~.]{0,2}\/[\w./-]+/g, 'path'],
  [/(?<!\S)#[a-z][\w-]*/gi, 'channel'],
  [
    /(?<![\w./*-])[\w./*-]*\.(txt|md|log|json|ya?ml|csv|xml|html|[jt]sx?|py|sh|pdf|docx?|xlsx?|pptx?|png|jpe?g|zip)\b/gi,
    '$& file',
  ],
];

/** Words that mean much the same in a request and in a tool's text. */
const ALIKE = `
create add new insert
delete remove erase clear purge
update edit modify change patch
get retrieve fetch read
search find query lookup
run execute exec invoke evaluate
start launch trigger begin run
stop cancel abort halt terminate
send post
save write store
copy duplicate clone
move transfer
upload attach
download export
comment note
folder directory
repo repository
image picture photo
email mail
calendar event meeting appointment
issue ticket bug
task todo
row record entry
column field property attribute
user member people person
customer client contact
company organization organisation org
document doc page
spreadsheet sheet workbook excel
slide presentation deck
database db
config configuration setting preference
log output
error exception crash failure
info information detail metadata
stats statistics metrics analytics
location place
url link
price cost
label tag
text content
dialog alert popup prompt
elevation altitude height
`;

/** Words that people use, and the words of tools that they may stand for. */
const STANDS_FOR = `
show see display: get read list
look locate: search find
wipe forget kill discard trash drop destroy: delete remove clear
rename: move
history: log
happened recent: activity history
site website webpage: browser url navigate
mile kilometre kilometer km: distance
quickest fastest shortest commute: directions
enter: type fill
grab capture picture: screenshot
switch: checkout context select
undo: reset
submit: publish create
until: wait dependency
shop store sell: product
make create put: write
give: assign
postpone delay defer: reschedule
hit tap: press click
latitude longitude gps: coordinates
street: address
shopper buyer: customer
relationship: relation association link
contain: content
restaurant hotel cafe: place
reported: issue
replace: edit
rerun redo: retry
undo rollback: revert restore
finish done: complete
tell say said notify announce dm: message
reply answer respond: reply comment
compare: diff
go visit: navigate
pick choose: select
big large: size
far: distance
high tall: elevation
drive walk route: directions
near nearby: place location
remember forget: memory
many: count
every hourly daily nightly weekly monthly recurring cron: schedule
readme: file
who: user member
bill: invoice
paid pay: payment
owe: payable receivable
vacation holiday pto: leave
supplier vendor lead: contact
staff: employee
vat gst: tax
automation: workflow
valid: validate
ci: pipeline
`;

/** Short forms, which count as the words themselves. */
export const ABBREVIATIONS: ReadonlyMap<string, string> = new Map([
  ['pr', 'pull request'],
  ['mr', 'merge request'],
  ['k8s', 'kubernetes'],
  ['env', 'environment'],
  ['var', 'variable'],
  ['js', 'javascript'],
  ['dir', 'directory'],
  ['msg', 'message'],
]);

const lines = (text: string): string[] => text.trim().split('\n');
const stems = (text = ''): string[] =>
  text
    .trim()
    .split(/\s+/)
    .map((word) => stemOf(word));

function byStem(...tables: Record<Action, string>[]): ReadonlyMap<string, Action> {
  const pairs = tables.flatMap((table) => Object.entries(table) as [Action, string][]);
  return new Map(pairs.flatMap(([action, verbs]) => stems(verbs).map((stem) => [stem, action] as const)));
}

export const ACTION_IN_NAME = byStem(VERBS);
export const ACTION_OF_REQUEST = byStem(VERBS, OPENINGS);

const related = new Map<string, string[]>();
for (const line of [...lines(ALIKE), ...lines(STANDS_FOR)]) {
  const [said, meant = said] = line.split(':');
  for (const stem of stems(said)) related.set(stem, [...(related.get(stem) ?? []), ...stems(meant)]);
}

/** From a stem in a request to the others that it may mean. */
export const RELATED_STEMS: ReadonlyMap<string, readonly string[]> = related;
