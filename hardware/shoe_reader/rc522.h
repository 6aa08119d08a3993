// Just enough of NXP's MFRC522 to read the UID of one ISO 14443A tag.
#pragma once

#include <SPI.h>

#include "lines.h"

class Rc522 {
 public:
  Rc522(uint8_t selectPin, uint8_t resetPin) : selectPin(selectPin), resetPin(resetPin) {}

  const char *name() const { return "rc522"; }

  bool start() {
    pinMode(selectPin, OUTPUT);
    digitalWrite(selectPin, HIGH);
    pinMode(resetPin, OUTPUT);
    digitalWrite(resetPin, LOW);
    delay(1);
    digitalWrite(resetPin, HIGH);
    delay(50);
    put(TX_ASK, FORCE_FULL_ASK);
    put(TX_CONTROL, FIELD_ON);
    return alive();
  }

  // An absent module reads as all zeros or all ones, and one that was reset has its field off.
  bool alive() { return get(TX_CONTROL) == FIELD_ON; }

  bool read(Uid &uid) {
    uint8_t answer[2];
    if (!exchange(&WAKE_UP, 1, answer, sizeof answer, 7)) return false;
    bool found = identify(uid);
    // A halted tag answers the next wake-up. A tag left selected would miss every second one.
    uint8_t halt[4] = {HALT, 0};
    appendCrc(halt, 2);
    exchange(halt, sizeof halt, answer, 0);
    return found;
  }

 private:
  enum Register : uint8_t {
    COMMAND = 0x01,
    COM_IRQ = 0x04,
    ERRORS = 0x06,
    FIFO_DATA = 0x09,
    FIFO_LEVEL = 0x0A,
    BIT_FRAMING = 0x0D,
    TX_CONTROL = 0x14,
    TX_ASK = 0x15,
  };
  static const uint8_t IDLE = 0x00, TRANSCEIVE = 0x0C;
  static const uint8_t FIELD_ON = 0x83, FORCE_FULL_ASK = 0x40, FLUSH = 0x80, START_SEND = 0x80;
  static const uint8_t ALL_IRQS = 0x7F, RECEIVED = 0x20;
  static const uint8_t OVERFLOW_COLLISION_PARITY_OR_PROTOCOL = 0x1B;
  static const uint8_t HALT = 0x50, FIRST_LEVEL = 0x93, ASK_FOR_UID = 0x20, SELECT = 0x70, UID_CONTINUES = 0x04;
  static const uint32_t REPLY_WITHIN_US = 3000;

  const uint8_t WAKE_UP = 0x52;
  const uint8_t selectPin, resetPin;

  // A UID comes in up to three parts. Two tags at once collide and neither is read, since their order is unknown.
  bool identify(Uid &uid) {
    for (uint8_t level = 0; level < 3; level++) {
      uint8_t request[9] = {static_cast<uint8_t>(FIRST_LEVEL + 2 * level), ASK_FOR_UID};
      uint8_t *part = request + 2;
      if (!exchange(request, 2, part, 5) || (part[0] ^ part[1] ^ part[2] ^ part[3]) != part[4]) return false;
      request[1] = SELECT;
      appendCrc(request, 7);
      uint8_t sak[3];
      if (!exchange(request, sizeof request, sak, sizeof sak) || crcA(sak, sizeof sak) != 0) return false;
      // A part that is not the last begins with a marker.
      bool continues = sak[0] & UID_CONTINUES;
      for (uint8_t i = continues; i < 4; i++) uid.bytes[uid.length++] = part[i];
      if (!continues) return true;
    }
    return false;
  }

  bool exchange(const uint8_t *request, uint8_t length, uint8_t *reply, uint8_t expected, uint8_t lastBits = 0) {
    put(COMMAND, IDLE);
    put(COM_IRQ, ALL_IRQS);
    put(FIFO_LEVEL, FLUSH);
    for (uint8_t i = 0; i < length; i++) put(FIFO_DATA, request[i]);
    put(COMMAND, TRANSCEIVE);
    put(BIT_FRAMING, START_SEND | lastBits);
    for (uint32_t began = micros(); !(get(COM_IRQ) & RECEIVED);) {
      if (micros() - began > REPLY_WITHIN_US) return false;
    }
    if (get(ERRORS) & OVERFLOW_COLLISION_PARITY_OR_PROTOCOL || get(FIFO_LEVEL) != expected) return false;
    for (uint8_t i = 0; i < expected; i++) reply[i] = get(FIFO_DATA);
    return true;
  }

  // ISO 14443-3's CRC_A. Over a message and its own CRC, it gives zero.
  static uint16_t crcA(const uint8_t *data, uint8_t length) {
    uint16_t crc = 0x6363;
    for (uint8_t i = 0; i < length; i++) {
      crc ^= data[i];
      for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0x8408 : crc >> 1;
    }
    return crc;
  }

  static void appendCrc(uint8_t *data, uint8_t length) {
    uint16_t crc = crcA(data, length);
    data[length] = crc & 0xFF;
    data[length + 1] = crc >> 8;
  }

  void put(Register address, uint8_t value) { transfer(address << 1, value); }
  uint8_t get(Register address) { return transfer(0x80 | address << 1, 0); }

  uint8_t transfer(uint8_t first, uint8_t second) {
    SPI.beginTransaction(SPISettings(2000000, MSBFIRST, SPI_MODE0));
    digitalWrite(selectPin, LOW);
    SPI.transfer(first);
    uint8_t value = SPI.transfer(second);
    digitalWrite(selectPin, HIGH);
    SPI.endTransaction();
    return value;
  }
};
