# World of Warcraft, English and Russian clients. docs/grammars.md explains each key.
version: 1
name: wow
title: World of Warcraft
rules: dice-102
chat_box: 255
logging_help: Type /chatlog in the game, each time you log in.
live_note: World of Warcraft writes its log about 4 KB at a time, so lines may arrive minutes late.

files: ['WoWChatLog*.txt']
folders:
  - '{drive}/Program Files*/World of Warcraft/_*_/Logs'
  - '{drive}/Games/World of Warcraft/_*_/Logs'
  - '{drive}/World of Warcraft/_*_/Logs'
  - '{drive}/Applications/World of Warcraft/_*_/Logs'

signs: ['\d\d?/\d\d?(?:/\d{4})? \d?\d:\d\d:\d\d\.\d']
stamps:
  - '(?<month>\d\d?)/(?<day>\d\d?)(?:/(?<year>\d{4}))? (?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)[.\d+-]* +'
unstamped: noise

lines:
  - {kind: private, shape: '(?:To|Кому|Вы шепчете) [^:]*:|[^:]* (?:whispers|шепчет):|\[W (?:From|To)\]|\|K'}
  # The automatic answers to a whisper.
  - {kind: private, shape: '[^ ]+ (?:is Away[^:]*|does not wish to be disturbed|отсутствует|просит не беспокоить):'}
  - {kind: speech, shape: '(?<name>[^ ]+) (?:says|yells|говорит|кричит):'}
  - {kind: speech, shape: '\|Hchannel:(?<channel>[^|]+)\|h\[[^\]]*\]\|h (?<name>[^:]+):'}
  - {kind: speech, shape: '\[(?<channel>[^\]]+)\] (?<name>[^:]+):'}
  - {kind: noise, shape: '[\[|]|[^:]* (?:says|yells|говорит|кричит):|(?:Need|Greed|Disenchant|Transmog[a-z]*) Roll|Loot:|Результат броска|Добыча:'}
  - {kind: noise, shape: '[^ ]+ (?:receives? (?:loot|item)|won:|has selected|has earned the achievement|(?:automatically )?passed on|creates?:|получает (?:добычу|предмет)|выигрывает)'}
  - {kind: emote, shape: '(?<name>[^ -]+-[A-ZА-Я][^ ]*) '}
  - {kind: emote, shape: ''}
channels: [Party, Party Leader, Raid, Raid Leader, Raid Warning, Instance, Instance Leader, INSTANCE_CHAT,
           Группа, Лидер группы, Рейд, Лидер рейда, Объявление рейду]
names: ['(?<name>[^ -]+)-.+']
# A link loses its brackets, so that an item or a spell is not taken for a tag.
markup: '\|c[0-9a-fA-F]{8}|\|r|\|H[^|]*\|h\[?|\]?\|h|\|T[^|]*\|t'
longest_name: 48

dice:
  - '{who} {rolls|выбрасывает} {face} ({low}-{high})'

examples:
  - {line: '9/20 18:59:11.296  Brannoc rolls 39 (1-100) ', reads: 'roll: Brannoc 39 of 1-100'}
  - {line: '9/20 18:59:12.001  Зоря выбрасывает 18 (10-20)', reads: 'roll: Зоря 18 of 10-20'}
  - {line: '7/28/2024 14:36:55.287-4  Brannoc-MoonGuard says: Have at you!', reads: 'Brannoc says: Have at you!'}
  - {line: '9/20 18:59:20.250  Зоря-Гордунни говорит: Да', reads: 'Зоря says: Да'}
  - {line: '9/20 18:59:25.593  Brannoc lunges (attacking Ilse)', reads: 'emote: Brannoc lunges (attacking Ilse)'}
  - {line: '9/20 18:59:27.640  |Hchannel:raid|h[Raid Leader]|h Ilse-MoonGuard: go', reads: 'Ilse says: go'}
  - {line: '9/20 18:59:30.488  [2. Trade] Ilse-MoonGuard: selling', reads: other channel}
  - {line: '9/20 18:59:31.387  To Ilse-MoonGuard: (yield)', reads: private}
  - {line: '9/20 18:59:31.900  Ilse-MoonGuard whispers: Brannoc says: (yield)', reads: private}
  - {line: '9/20 18:59:32.930  Need Roll - 13 for Old Boots by Ilse', reads: noise}
  - {line: '9/20 18:59:33.100  Ilse-MoonGuard is Away: back at nine', reads: private}
  - {line: '9/20 18:59:34.200  Ilse has earned the achievement [Charge!]!', reads: noise}
  - {line: '9/20 18:59:35.300  Ilse says: |cff1eff00|Hitem:12|h[Shield of Oak]|h|r, anyone?', reads: 'Ilse says: Shield of Oak, anyone?'}
