# Transcripts from forums and IRC. docs/grammars.md explains each key.
version: 1
name: plain
title: Plain transcript
rules: dice-102
chat_box: 400
logging_help: Switch on logging in your chat program.
catch_all: true

signs:
  - '\[?(?:[\d/.-]{8,10}[ T])?\d?\d:\d\d[\d:]*(?: [AaPp][Mm])?\]? +\S'
  - '<[^<>]+> |\* \S|[^\s:#{"][^:]{0,40}: \S'
  - '\[[A-Z][A-Za-z ]*\] [^:]{1,40}: |[^:]{1,40} roll(?:s|ed) .*\d'
stamps:
  - '\[?(?:(?<year>\d{4})[/-](?<month>\d\d?)[/-](?<day>\d\d?)[ T])?(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?(?: (?<half>[AaPp])[Mm])?\]? +'
  - '\[?(?<month_or_day>\d\d?)[/.-](?<day_or_month>\d\d?)[/.-](?<year>\d{4}) (?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?(?: (?<half>[AaPp])[Mm])?\]? +'
unstamped: read

lines:
  - {kind: private, shape: '(?:-> )?\*[^* ]+\* |>[^<> ]+< |IM%3A |\[Tell\]|[^:<]* whispers(?: to [^:]*)?:'}
  - {kind: noise, shape: '-!- |--- |\*\*\* '}
  - {kind: speech, shape: '< ?(?<name>[^<>]+)>'}
  - {kind: emote, shape: '\* +'}
  # Copied from a game's chat window.
  - {kind: speech, shape: '\[(?<channel>[^\]]+)\] ?(?<name>[^:]+):'}
  # A name is up to four words. More before a colon is an emote that happens to hold one.
  - {kind: speech, shape: '(?<name>[^ :(\[]+(?: [^ :(\[a-z][^ :]*){0,3}):(?: |$)'}
  - {kind: emote, shape: ''}
channels: [Local, Team, League, SuperGroup, Say, Party, Raid]
names: ['[@+%~&](?<name>.+)']
emote_marks: ['/me']

dice_objects: [BoxCars]
dice:
  - '{who} rolls {dice} {{reason} |}and gets [{{face}{bonus}={total}|{face}}]'
  - '{who} {rolls|rolled} {a |an |}{face} ({{low}-{high}|{dice}})'

examples:
  - {line: 'Nell Ward: (charging)', reads: 'Nell Ward says: (charging)'}
  - {line: '[7:36] Nell waves', reads: 'emote: Nell waves'}
  - {line: '[7:36] Nell reads it out: no', reads: 'emote: Nell reads it out: no'}
  - {line: '17:40 <@Nell> ready', reads: 'Nell says: ready'}
  - {line: '17:40  * Nell ducks', reads: 'emote: Nell ducks'}
  - {line: '[Local] Nell: ready', reads: 'Nell says: ready'}
  - {line: '[Trade] Otto: maps for sale', reads: other channel}
  - {line: '17:41 *Otto* psst', reads: private}
  - {line: '<BoxCars> Nell rolls 1D20+3 any reason and gets [9+3=12]', reads: 'roll: Nell 9+3 of 1-20'}
  - {line: '<BoxCars> Nell rolls 1D6 and gets [4]', reads: 'roll: Nell 4 of 1-6'}
