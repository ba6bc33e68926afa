# Transcripts from forums and IRC. docs/grammars.md explains each key.
version: 1
name: plain
title: Plain transcript
rules: dice-102
chat_box: 400
logging_help: Switch on logging in your chat program.
catch_all: true

signs:
  - '\[?(?:[\d/.-]{8,10}[ T])?\d?\d:\d\d[\d:]*(?: ?[AaPp][Mm])?(?:\] *| +)\S'
  - '<[^<>]+> |\* \S|[^\s:#{"][^:]{0,40}: \S'
  - '\[[A-Z][A-Za-z ]*\] [^:]{1,40}: |[^:]{1,40} roll(?:s|ed) .*\d'
rewrites:
  # WeeChat's columns, and the bullet that a forum or a wiki puts before each line.
  - {from: '^([\d :-]+)\t *\*\t', to: '$1 * '}
  - {from: '^([\d :-]+)\t *(?:-->|<--|--|=!=)\t', to: '$1 --- '}
  - {from: '^([\d :-]+)\t *([^\t:<>]+)\t', to: '$1 <$2> '}
  - {from: '^( *)(?:[•·◦▪] *|(?:[*#-]+|\d+\.) *(\[\d))', to: '$1$2'}
stamps:
  - '\[?(?:(?<year>\d{4})[/-](?<month>\d\d?)[/-](?<day>\d\d?)[ T])?(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?(?: ?(?<half>[AaPp]\.?[Mm]\.?|午[前後]))?(?:\] *| +)'
  - '\[?(?<month_or_day>\d\d?)[/.-](?<day_or_month>\d\d?)[/.-](?<year>\d{4}) (?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?(?: ?(?<half>[AaPp]\.?[Mm]\.?|午[前後]))?(?:\] *| +)'
unstamped: read

lines:
  - {kind: private, shape: '(?:-> )?\*[^* ]+\* |>[^<> ]+< |IM(?:%3A|:) |\[Tell\]|>>|(?:To|From) [^ :]+(?: [^ :a-z][^ :]*){0,3}:|发送给|發送給'}
  - {kind: private, shape: '[^ :<]+(?: [^ :]+){0,3}? (?:>> |whispers, "|(?:whispers|tells you|says to you|is [Aa]way|does not wish to be disturbed)[^:]{0,40}:)'}
  # "To", in Warcraft's other languages. Each could also begin a name.
  - {kind: withheld, shape: '(?:An|À|A|Para|Кому) [^ :]+(?: [^ :a-z][^ :]*)? ?:|[^:：]*悄悄地[说說]'}
  # Each could also be an emote.
  - kind: withheld
    shape: >-
      [^ :<]+(?: [^ :]+){0,3}? (?:(?:whispers to|tells|says to) you(?: [a-z]+)?, ["']|whispers ["'].*["'] to |sends you an? (?:[a-z]+ )?(?:message|tell|whisper)[,:])|You (?:tell|whisper|page) [^:,]+[,:] |[^:]+ \((?i-u:whisper[a-z]*|private[a-z]*|pm|tell)\):
  - {kind: noise, shape: '-!- |--- |\*\*\* '}
  - {kind: speech, public: true, shape: '< ?(?<name>[^<>]+)>'}
  - {kind: emote, shape: '\* *'}
  # Copied from a game's chat window.
  - {kind: speech, shape: '\[(?<channel>[^\]]+)\] ?(?<name>[^:]+):'}
  - {kind: speech, shape: '(?<name>[^ :(\[-]+(?: [^ :(\[a-z-][^ :-]*)?)(?:-[^ :]+)? (?:shouts|says|yells|sagt|schreit|dit|crie|dice|grita|urla|diz|говорит|кричит|님의 외침) ?:'}
  # A name is up to four words. More before a colon is an emote that happens to hold one.
  - {kind: speech, shape: '(?<name>[^ :(\[]+(?: [^ :(\[a-z][^ :]*){0,3}):(?: |$)'}
  - {kind: emote, shape: ''}
channels: [Local, Team, League, SuperGroup, Say, Party, Raid]
open_channels: [Local, Say]
names: ['[@+%~&](?<name>.+)']
emote_marks: ['/me']

dice_of: [second-life, wow, ffxiv]
dice_objects: [BoxCars]
dice:
  - '{who} rolls {dice} {{reason} |}and gets [{{face}{bonus}={total}|{face}}]'
  - '{who} {rolls|rolled} {a |an |}{face} ({{low}-{high}|{dice}})'

  # F-Chat.
  - '{who} rolls {dice}: {{face}{bonus} = |{face} + {bonus} = |}{total}'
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
  - {line: '[2026-03-14 20:51] *Nell lunges.', reads: 'emote: Nell lunges.'}
  - {line: '[2026-03-14 20:52] Nell rolls 1d20+3: 14+3 = 17', reads: 'roll: Nell 14+3 of 1-20'}
  - {line: "2026-03-14 20:52:10\t@Nell\tready", reads: 'Nell says: ready'}
  - {line: '[8:01 PM]Nell: ready', reads: 'Nell says: ready'}
  - {line: '[20:01] Random! Nell Ward rolls a 71 (out of 100).', reads: 'roll: Nell Ward 71 of 1-100'}
  - {line: '[20:01] Nell Ward >> psst', reads: private}
  - {line: '[20:01] Nell Ward murmurs softly: psst', reads: withheld}
  - {line: 'Nell Ward tells you, "psst"', reads: withheld}
  - {line: '[20h01] Nell Ward: psst', reads: withheld}
