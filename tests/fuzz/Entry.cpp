#include "tests/fuzz/Readers.h"
#include "tests/support/Programs.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

// libFuzzer fixes these functions' names, and leaves to them the arguments that start with two hyphens.

namespace {

const brushwalk::test::Reader* chosenReader = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv)
{
    const QStringList arguments(*argv, *argv + *argc);
    for (const brushwalk::test::Reader& reader : brushwalk::test::readers()) {
        if (arguments.contains("--list")) {
            std::cout << reader.name << '\n';
        } else if (arguments.contains("--reader=" + QString::fromUtf8(reader.name))) {
            chosenReader = &reader;
        }
    }
    if (arguments.contains("--list")) {
        std::exit(0);
    }
    if (chosenReader == nullptr) {
        std::cerr << "Give --reader=NAME, with a name that --list prints. --seeds=FOLDER writes its samples there.\n";
        std::exit(2);
    }
    for (const QString& argument : arguments.filter("--seeds=")) {
        int number = 0;
        for (const QByteArray& seed : chosenReader->seeds()) {
            brushwalk::test::writeFile(argument.section('=', 1) + "/seed" + QString::number(++number), seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    chosenReader->read({reinterpret_cast<const char*>(data), size});
    return 0;
}
