#include "runtime/base/Report.h"
#include "runtime/render/Graphics.h"
#include "tests/support/Suite.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    if (const brushwalk::Result<void> display = brushwalk::prepareGraphics(); !display) {
        return brushwalk::reportFailure(display.error());
    }
    // The tests must neither read nor change the user's own settings.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
    qputenv("XDG_DATA_HOME", QFile::encodeName(settings.path()));
    // Nor make a noise.
    qputenv("ALSOFT_DRIVERS", "null");
    // The tests type into file dialogs, which they cannot do in another program's.
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    brushwalk::applyTheme();
    return brushwalk::test::runSuites(QCoreApplication::arguments());
}
