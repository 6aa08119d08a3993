// The shoe's reader: prints a checksummed line for each tag near the antenna. See ../README.md.

// Set this to 1 for a PN5180 (ISO 15693 decks), or leave it at 0 for an RC522 (ISO 14443A decks).
#ifndef USE_PN5180
#define USE_PN5180 0
#endif

#include <SPI.h>

#include "lines.h"

#if defined(ESP32)
const uint8_t SELECT_PIN = 5, RESET_PIN = 22, BUSY_PIN = 21;
#else
const uint8_t SELECT_PIN = 10, RESET_PIN = 9, BUSY_PIN = 8;
#endif

#if USE_PN5180
#include "pn5180.h"
Pn5180 radio(SELECT_PIN, RESET_PIN, BUSY_PIN);
#else
#include "rc522.h"
Rc522 radio(SELECT_PIN, RESET_PIN);
#endif

// The tablet calls the reader lost after three seconds without a line.
const uint32_t REPORT_EVERY_MS = 500;
// A card that stays is printed again, because registration wants two reads.
const uint32_t REPEAT_EVERY_MS = 150;

bool working = false;
uint32_t reportedAt = 0, printedAt = 0;
Uid printed = {};

void setup() {
  Serial.begin(115200);
  SPI.begin();
  working = radio.start();
}

void loop() {
  Uid uid = {};
  if (working && radio.read(uid) && (!(uid == printed) || millis() - printedAt >= REPEAT_EVERY_MS)) {
    printTag(uid);
    printed = uid;
    printedAt = millis();
  }
  if (millis() - reportedAt >= REPORT_EVERY_MS) {
    // A brown-out or a loose wire resets the module, which then stays deaf until it is set up again.
    working = (working && radio.alive()) || radio.start();
    printLine(working ? "READY" : "FAULT", radio.name());
    reportedAt = millis();
  }
}
