#include "tests/support/Suite.h"

#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // The tests must neither read nor change the user's own settings and backups.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
    qputenv("XDG_DATA_HOME", QFile::encodeName(settings.path()));
    const QCoreApplication application(argc, argv);
    return brushwalk::test::runSuites(QCoreApplication::arguments());
}
