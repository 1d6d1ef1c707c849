#include "tests/support/Suite.h"

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return brushwalk::test::runSuites(QCoreApplication::arguments());
}
