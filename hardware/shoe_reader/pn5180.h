// Just enough of NXP's PN5180 to read the UID of one ISO 15693 tag.
#pragma once

#include <SPI.h>

#include "lines.h"

class Pn5180 {
 public:
  Pn5180(uint8_t selectPin, uint8_t resetPin, uint8_t busyPin)
      : selectPin(selectPin), resetPin(resetPin), busyPin(busyPin) {}

  const char *name() const { return "pn5180"; }

  bool start() {
    pinMode(selectPin, OUTPUT);
    digitalWrite(selectPin, HIGH);
    pinMode(busyPin, INPUT);
    pinMode(resetPin, OUTPUT);
    digitalWrite(resetPin, LOW);
    delay(10);
    digitalWrite(resetPin, HIGH);
    delay(20);
    stuck = false;
    uint8_t configure[] = {LOAD_RF_CONFIG, SEND_ISO_15693, RECEIVE_ISO_15693}, fieldOn[] = {RF_ON, 0};
    frame(configure, sizeof configure);
    frame(fieldOn, sizeof fieldOn);
    delay(10);
    return alive();
  }

  // An absent module reads as all zeros or all ones, and one that was reset has its field off.
  bool alive() {
    uint32_t status = get(RF_STATUS);
    return !stuck && status != 0xFFFFFFFF && status & FIELD_IS_ON;
  }

  // An inventory of one slot. Two tags at once collide and neither is read, since their order is unknown.
  bool read(Uid &uid) {
    put(AND_REGISTER, SYSTEM_CONFIG, ~COMMAND_BITS);
    put(WRITE_REGISTER, IRQ_CLEAR, ALL_IRQS);
    put(OR_REGISTER, SYSTEM_CONFIG, TRANSCEIVE);
    if (!await(RF_STATUS, STATE_BITS, READY_TO_SEND)) return false;
    uint8_t inventory[] = {SEND_DATA, 0, ONE_FAST_SLOT, INVENTORY, 0};
    frame(inventory, sizeof inventory);
    if (!await(IRQ_STATUS, RECEIVED, RECEIVED)) return false;
    // Flags, DSFID, and the UID with its last byte first.
    uint8_t fetch[] = {READ_DATA, 0}, reply[10];
    if ((get(RX_STATUS) & (RX_ERRORS | RX_LENGTH)) != sizeof reply) return false;
    ask(fetch, reply, sizeof reply);
    for (uid.length = 0; uid.length < 8; uid.length++) uid.bytes[uid.length] = reply[9 - uid.length];
    return !stuck && !(reply[0] & TAG_ERROR) && uid.bytes[0] == 0xE0;
  }

 private:
  enum Command : uint8_t {
    WRITE_REGISTER = 0x00,
    OR_REGISTER = 0x01,
    AND_REGISTER = 0x02,
    READ_REGISTER = 0x04,
    SEND_DATA = 0x09,
    READ_DATA = 0x0A,
    LOAD_RF_CONFIG = 0x11,
    RF_ON = 0x16,
  };
  enum Register : uint8_t { SYSTEM_CONFIG = 0x00, IRQ_STATUS = 0x02, IRQ_CLEAR = 0x03, RX_STATUS = 0x13, RF_STATUS = 0x1D };
  static const uint8_t SEND_ISO_15693 = 0x0D, RECEIVE_ISO_15693 = 0x8D;
  static const uint8_t ONE_FAST_SLOT = 0x26, INVENTORY = 0x01, TAG_ERROR = 0x01;
  static const uint32_t COMMAND_BITS = 0x07, TRANSCEIVE = 0x03, ALL_IRQS = 0xFFFFF, RECEIVED = 0x01;
  static const uint32_t STATE_BITS = 7UL << 24, READY_TO_SEND = 1UL << 24, FIELD_IS_ON = 1UL << 17;
  static const uint32_t RX_LENGTH = 0x1FF, RX_ERRORS = 7UL << 16;
  static const uint32_t REPLY_WITHIN_MS = 12, IDLE_WITHIN_MS = 50;

  const uint8_t selectPin, resetPin, busyPin;
  // The busy line never fell. Nothing more is sent until the module has been reset.
  bool stuck = false;

  bool await(Register address, uint32_t mask, uint32_t wanted) {
    for (uint32_t began = millis(); (get(address) & mask) != wanted;) {
      if (stuck || millis() - began > REPLY_WITHIN_MS) return false;
    }
    return true;
  }

  void put(Command command, Register address, uint32_t value) {
    uint8_t bytes[6] = {command, address};
    for (uint8_t i = 0; i < 4; i++) bytes[2 + i] = value >> 8 * i;
    frame(bytes, sizeof bytes);
  }

  uint32_t get(Register address) {
    uint8_t request[] = {READ_REGISTER, address}, reply[4];
    ask(request, reply, sizeof reply);
    uint32_t value = 0;
    for (uint8_t i = 0; i < 4; i++) value |= static_cast<uint32_t>(reply[i]) << 8 * i;
    return value;
  }

  void ask(uint8_t (&request)[2], uint8_t *reply, uint8_t length) {
    frame(request, sizeof request);
    memset(reply, 0xFF, length);
    frame(reply, length);
  }

  // Swaps `bytes` for what the module sends meanwhile.
  void frame(uint8_t *bytes, uint8_t length) {
    for (uint32_t began = millis(); !stuck && digitalRead(busyPin) == HIGH;) stuck = millis() - began > IDLE_WITHIN_MS;
    if (stuck) return;
    SPI.beginTransaction(SPISettings(2000000, MSBFIRST, SPI_MODE0));
    digitalWrite(selectPin, LOW);
    delayMicroseconds(50);
    for (uint8_t i = 0; i < length; i++) bytes[i] = SPI.transfer(bytes[i]);
    // The module raises its busy line once it has taken the frame, and must stay selected until then.
    for (uint32_t began = micros(); digitalRead(busyPin) == LOW && micros() - began < 1000;) continue;
    digitalWrite(selectPin, HIGH);
    delayMicroseconds(50);
    SPI.endTransaction();
  }
};
