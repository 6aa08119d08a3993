// Runs the sketch against a model of its radio module. Each argument is a UID, "reset" or "absent".

#include <string>
#include <vector>

#include "shoe_reader.ino"

using Bytes = std::vector<uint8_t>;

static uint32_t now;
static Bytes tag, sent;
static bool selected, absent;

#if USE_PN5180

struct Module {
  Bytes reply;
  bool configured = false, field = false, received = false;
  uint32_t config = 0;

  uint8_t next() { return sent.size() <= reply.size() ? reply[sent.size() - 1] : 0xFF; }

  void finish() {
    uint32_t value = 0;
    for (size_t i = sent.size(); i > 2; i--) value = value << 8 | sent[i - 1];
    bool transceiving = (config & 7) == 3;
    reply.clear();
    if (sent == Bytes{0x11, 0x0D, 0x8D}) configured = true;
    if (sent == Bytes{0x16, 0}) field = configured;
    if (sent == Bytes{0x09, 0, 0x26, 0x01, 0}) received = field && transceiving && !tag.empty();
    if (sent == Bytes{0x04, 0x1D}) reply = {0, 0, uint8_t(2 * field), transceiving};
    if (sent == Bytes{0x04, 0x02}) reply = {received, 0, 0, 0};
    if (sent == Bytes{0x04, 0x13}) reply = {10, 0, 0, 0};
    if (sent == Bytes{0x0A, 0}) reply.assign(2, 0), reply.insert(reply.end(), tag.rbegin(), tag.rend());
    if (sent.size() == 6 && sent[0] == 0x00 && sent[1] == 0x03) received = false;
    if (sent.size() == 6 && sent[0] == 0x01 && sent[1] == 0x00) config |= value;
    if (sent.size() == 6 && sent[0] == 0x02 && sent[1] == 0x00) config &= value;
  }
};

#else

// The worked form in ISO 14443-3, annex B, which is not the sketch's.
static Bytes withCrc(Bytes data) {
  uint16_t crc = 0x6363;
  for (uint8_t byte : data) {
    byte ^= crc & 0xFF;
    byte ^= byte << 4;
    crc = (crc >> 8) ^ (byte << 8) ^ (byte << 3) ^ (byte >> 4);
  }
  data.push_back(crc & 0xFF);
  data.push_back(crc >> 8);
  return data;
}

struct Module {
  uint8_t registers[64] = {};
  Bytes fifo;
  bool active = false;

  Bytes answer(const Bytes &request, int lastBits) {
    if (tag.empty() || (registers[0x14] & 3) != 3) return {};
    if (request == Bytes{0x52} && lastBits == 7 && !active) return {0x44, 0};
    active = false;
    size_t level = (request[0] - 0x93) / 2, levels = tag.size() / 3;
    if (lastBits || level >= levels) return {};
    bool last = level + 1 == levels;
    Bytes part(tag.begin() + 3 * level, tag.begin() + 3 * level + 3 + last);
    if (!last) part.insert(part.begin(), 0x88);
    part.push_back(part[0] ^ part[1] ^ part[2] ^ part[3]);
    if (request == Bytes{request[0], 0x20}) return part;
    part.insert(part.begin(), {request[0], 0x70});
    if (request != withCrc(part)) return {};
    active = last;
    return withCrc({uint8_t(last ? 0 : 4)});
  }

  uint8_t next() {
    uint8_t address = sent[0] >> 1 & 0x3F, value = sent.back();
    if (sent.size() == 1) return 0;
    if (sent[0] & 0x80) {
      if (address != 0x09) return address == 0x0A ? fifo.size() : registers[address];
      value = fifo.at(0);
      fifo.erase(fifo.begin());
      return value;
    }
    registers[address] = address == 0x04 ? 0 : value;
    if (address == 0x09) fifo.push_back(value);
    if (address == 0x0A) fifo.clear();
    if (address == 0x0D && value & 0x80 && registers[0x01] == 0x0C) {
      fifo = answer(fifo, value & 7);
      registers[0x04] = fifo.empty() ? 0 : 0x20;
    }
    return 0;
  }

  void finish() {}
};

#endif

static Module chip;

uint32_t micros() { return now += 10; }
void delayMicroseconds(uint32_t time) { now += time; }
int digitalRead(uint8_t) { return selected && !sent.empty(); }

uint8_t exchangeByte(uint8_t byte) {
  sent.push_back(byte);
  return absent || !selected ? 0xFF : chip.next();
}

void digitalWrite(uint8_t pin, int level) {
  if (pin == RESET_PIN && level == LOW) chip = Module();
  if (pin != SELECT_PIN) return;
  if (selected && level == HIGH) chip.finish();
  selected = level == LOW;
  sent.clear();
}

int main(int count, char **events) {
  setup();
  for (std::string event : std::vector<std::string>(events + 1, events + count)) {
    bool isCard = event != "reset" && event != "absent";
    absent |= event == "absent";
    if (event == "reset") chip = Module();
    tag.clear();
    for (size_t i = 0; isCard && i < event.size(); i += 2) tag.push_back(std::stoi(event.substr(i, 2), nullptr, 16));
    for (uint32_t until = millis() + (isCard ? 50 : 700); millis() < until;) loop();
  }
}
