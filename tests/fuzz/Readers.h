#pragma once

#include <QByteArrayList>

#include <span>
#include <string>
#include <string_view>

namespace brushwalk::test {

/// One of our file readers, as the fuzzer and the tests drive it.
struct Reader {
    std::string_view name;
    /// Of its files, with the dot.
    std::string_view extension;
    bool readsText;
    /// What it made of the bytes; empty when it refused them. Throws when it broke a promise.
    std::string (*read)(std::string_view bytes);
    /// Our own samples, all of which it accepts.
    QByteArrayList (*seeds)();
};

std::span<const Reader> readers();

} // namespace brushwalk::test
