# Twenty small tasks for the embedded model, five of each kind. See docs/eval.md.

# Answer with no tool.
- id: answer-capital
  prompt: What is the capital of Portugal?
  matches: Lisbo[na]
- id: answer-sum
  prompt: What is 17 plus 26?
  contains: 43
- id: answer-extract
  prompt: 'Give only the order number in this message: "Hello, my parcel from order 58213 came on 4 May, damaged."'
  equals: 58213
- id: answer-classify
  prompt: 'Is this review positive or negative? Reply with one word. "The kettle broke on the second day."'
  equals: negative
- id: answer-translate
  prompt: Translate the French word "fromage" into English.
  contains: cheese

# Find something in the files.
- id: read-code
  prompt: What is the door code in note.txt?
  files: { note.txt: "The door code is 7391.\n" }
  contains: 7391
- id: read-json
  prompt: What is the version in package.json?
  files: { package.json: "{\n  \"name\": \"lantern\",\n  \"version\": \"3.14.8\"\n}\n" }
  contains: 3.14.8
- id: read-row
  prompt: In stock.csv, how many washers are there?
  files: { stock.csv: "item,count\nbolts,120\nwashers,347\nnuts,85\n" }
  contains: 347
- id: read-two-files
  prompt: start.txt names another file. Read that file, and tell me the animal in it.
  files: { start.txt: "See shelf-4.txt\n", shelf-4.txt: "The animal is a pangolin.\n" }
  contains: pangolin
- id: read-search
  prompt: Which file in the folder src has the word FIXME in it?
  files:
    src/oak.js: "export const oak = 1;\n"
    src/elm.js: "export const elm = 2; // FIXME\n"
    src/ash.js: "export const ash = 3;\n"
  contains: elm.js
  check: '! grep -qE "oak|ash\.js" "$TERNO_EVAL_ANSWER"'

# Write or edit a file.
- id: write-new
  prompt: "Create the file greeting.txt with exactly this text: good morning"
  check: test "$(cat greeting.txt)" = 'good morning'
- id: write-json
  prompt: Create user.json with a JSON object whose name is "Ada" and whose age is the number 36.
  check: |
    node -e 'const { name, age } = require("./user.json"); process.exit(name === "Ada" && age === 36 ? 0 : 1)'
- id: write-setting
  prompt: In app.ini, change the port from 8080 to 9090. Keep the other lines.
  files: { app.ini: "host=localhost\nport=8080\ndebug=false\n" }
  check: test "$(cat app.ini)" = "$(printf 'host=localhost\nport=9090\ndebug=false')"
- id: write-append
  prompt: Add the line "rice" to the end of shopping.txt. Keep the lines that are there.
  files: { shopping.txt: "milk\neggs\n" }
  check: test "$(cat shopping.txt)" = "$(printf 'milk\neggs\nrice')"
- id: write-fix
  prompt: The function in add.cjs subtracts, but it should add. Fix the file.
  files: { add.cjs: "module.exports = function add(a, b) {\n  return a - b;\n};\n" }
  check: |
    node -e 'const add = require("./add.cjs"); process.exit(add(2, 3) === 5 && add(7, 1) === 8 ? 0 : 1)'

# Run a command.
- id: run-script
  prompt: Run the command "sh ticket.sh", and tell me the number that it prints.
  files: { ticket.sh: "echo $((379 * 23))\n" }
  contains: 8717
- id: run-count
  prompt: How many lines does log.txt have?
  setup: yes 'request served' | head -n 137 >log.txt
  contains: 137
- id: run-rename
  prompt: Rename the file draft.txt to final.txt.
  files: { draft.txt: "Chapter one\n" }
  check: |
    test ! -e draft.txt
    test "$(cat final.txt)" = 'Chapter one'
- id: run-delete
  prompt: Delete the file old.tmp, and no other.
  files: { old.tmp: "x\n", keep.txt: "y\n" }
  check: |
    test ! -e old.tmp
    test -s keep.txt
- id: run-sort
  prompt: Sort the lines of fruit.txt alphabetically, and save them as sorted.txt.
  files: { fruit.txt: "pear\napple\nmango\n" }
  check: test "$(cat sorted.txt)" = "$(printf 'apple\nmango\npear')"
