#pragma once

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include <functional>

namespace brushwalk::test {

/// A display and a home folder of their own, on which other programs are started, typed at and watched from outside.
class Desktop {
public:
    /// Of Xvfb, openbox and xdotool; empty when all are there.
    static QString missingProgram();

    Desktop();
    ~Desktop();

    QString home() const { return m_home.path(); }
    /// Ends the program that was started before.
    void start(const QString& program, const QStringList& arguments);
    void stop();
    void xdotool(const QStringList& arguments) const;
    double residentBytes() const;

    /// Returns once the program has been idle for a while.
    void settle() const
    {
        secondsUntilShown([] {});
    }
    /// From the start of `act` until the screen first shows nearly all of the change that it ends up with; 0 for none.
    double secondsUntilShown(const std::function<void()>& act) const;

private:
    std::vector<std::uint32_t> samplePixels() const;
    double processorSeconds() const;

    QTemporaryDir m_home;
    QProcessEnvironment m_environment;
    QProcess m_server;
    QProcess m_windowManager;
    QProcess m_program;
    QFile m_screenFile;
    const uchar* m_screen = nullptr;
};

} // namespace brushwalk::test
