#include "runtime/render/Graphics.h"

#include "runtime/base/Report.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>

namespace brushwalk {
namespace {

struct Driver {
    bool usable = false;
    bool software = false;
    std::string found;
};

Driver probeDriver()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    QOffscreenSurface surface;
    if (context.create()) {
        surface.setFormat(context.format());
        surface.create();
    }
    if (!context.isValid() || !context.makeCurrent(&surface)) {
        return {.found = "none"};
    }
    const QString name = reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    const QSurfaceFormat obtained = context.format();
    context.doneCurrent();
    // Asking an older driver for 3.3 succeeds, and gives the older version.
    return {.usable = !context.isOpenGLES() && obtained.version() >= qMakePair(3, 3),
            .software = name.contains(QRegularExpression("llvmpipe|softpipe|swrast|SwiftShader")),
            .found = std::to_string(obtained.majorVersion()) + "." + std::to_string(obtained.minorVersion())};
}

const Driver& driver()
{
    static const Driver probed = probeDriver();
    return probed;
}

QtMessageHandler qtHandler = nullptr;

/// Qt aborts when the display that is named cannot be opened.
void exitWhereQtAborts(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (type == QtFatalMsg && message.contains("platform plugin")) {
        std::_Exit(reportFailure({.what = "The display cannot be opened. Check DISPLAY, or use xvfb-run."}));
    }
    qtHandler(type, context, message);
}

} // namespace

Result<void> prepareGraphics()
{
    // Qt3D's default back end crashes without OpenGL.
    qputenv("QT3D_RENDERER", "opengl");
    if (qtHandler == nullptr) {
        qtHandler = qInstallMessageHandler(exitWhereQtAborts);
    }
#ifdef Q_OS_LINUX
    if (!qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        return {};
    }
    if (!qEnvironmentVariableIsEmpty("DISPLAY")) {
        // Mouse look moves the pointer, which Qt cannot do on Wayland itself.
        qputenv("QT_QPA_PLATFORM", "xcb");
    } else if (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        return refusal("There is no display. Use xvfb-run, or brushwalk-cli, which needs none.");
    }
#endif
    return {};
}

Result<void> checkOpenGl()
{
    if (driver().usable) {
        return {};
    }
    return refusal("The 3D view needs OpenGL 3.3, and this display offers " + driver().found +
                   ". Install a graphics driver; on Debian, libgl1-mesa-dri has one that needs no graphics card.");
}

bool isSoftwareRenderer()
{
    return driver().software;
}

int multisampleCount()
{
    bool stated = false;
    const int wanted = qEnvironmentVariableIntValue("BRUSHWALK_MSAA", &stated);
    return stated ? wanted : (driver().software ? 0 : 4);
}

} // namespace brushwalk
