#include "tests/bench/Desktop.h"

#include <QElapsedTimer>
#include <QStandardPaths>
#include <QThread>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <numeric>

#include <unistd.h>

namespace brushwalk::test {
namespace {

constexpr int width = 1600;
constexpr int height = 1000;
constexpr qint64 screenBytes = qint64{4} * width * height;
constexpr int pollMilliseconds = 5;

using Pixels = std::vector<std::uint32_t>;

std::size_t differences(const Pixels& a, const Pixels& b)
{
    return std::transform_reduce(a.begin(), a.end(), b.begin(), std::size_t{0}, std::plus(), std::not_equal_to());
}

void end(QProcess& process)
{
    process.kill();
    process.waitForFinished();
}

} // namespace

QString Desktop::missingProgram()
{
    for (const char* name : {"Xvfb", "openbox", "xdotool"}) {
        if (QStandardPaths::findExecutable(name).isEmpty()) {
            return name;
        }
    }
    return {};
}

Desktop::Desktop() : m_screenFile(m_home.filePath("Xvfb_screen0"))
{
    m_server.start("Xvfb", {"-displayfd", "1", "-nolisten", "tcp", "-fbdir", home(), "-screen", "0",
                            QString("%1x%2x24").arg(width).arg(height)});
    while (!m_server.canReadLine() && m_server.waitForReadyRead()) {
    }
    const QString display = ":" + m_server.readLine().trimmed();
    if (m_screenFile.open(QIODevice::ReadOnly) && m_screenFile.size() > screenBytes) {
        m_screen = m_screenFile.map(m_screenFile.size() - screenBytes, screenBytes);
    }
    if (m_screen == nullptr) {
        throw std::runtime_error("Xvfb did not start");
    }
    m_environment.insert("PATH", qEnvironmentVariable("PATH"));
    m_environment.insert("LANG", "C.UTF-8");
    m_environment.insert("HOME", home());
    m_environment.insert("DISPLAY", display);
    for (QProcess* process : {&m_windowManager, &m_program}) {
        process->setProcessEnvironment(m_environment);
        process->setStandardOutputFile(QProcess::nullDevice());
        process->setStandardErrorFile(QProcess::nullDevice());
    }
    m_windowManager.start("openbox", {});
    QThread::msleep(500);
}

Desktop::~Desktop()
{
    stop();
    end(m_windowManager);
    m_server.terminate();
    m_server.waitForFinished();
}

void Desktop::start(const QString& program, const QStringList& arguments)
{
    stop();
    m_program.start(program, arguments);
    if (!m_program.waitForStarted()) {
        throw std::runtime_error(program.toStdString() + " did not start");
    }
}

void Desktop::stop()
{
    end(m_program);
}

void Desktop::xdotool(const QStringList& arguments) const
{
    QProcess tool;
    tool.setProcessEnvironment(m_environment);
    tool.start("xdotool", arguments);
    tool.waitForFinished();
}

double Desktop::residentBytes() const
{
    QFile pages(QString("/proc/%1/statm").arg(m_program.processId()));
    return pages.open(QIODevice::ReadOnly) ? pages.readAll().split(' ').value(1).toDouble() * getpagesize() : 0;
}

double Desktop::processorSeconds() const
{
    clockid_t clock = 0;
    timespec time{};
    if (m_program.processId() == 0 || clock_getcpuclockid(static_cast<pid_t>(m_program.processId()), &clock) != 0 ||
        clock_gettime(clock, &time) != 0) {
        return 0;
    }
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

Pixels Desktop::samplePixels() const
{
    // A prime, so that the samples do not line up with a grid.
    constexpr qint64 stride = 61;
    Pixels pixels(screenBytes / 4 / stride);
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        std::memcpy(&pixels[index], m_screen + 4 * stride * index, 4);
    }
    return pixels;
}

double Desktop::secondsUntilShown(const std::function<void()>& act) const
{
    constexpr double quietSeconds = 1.2;
    constexpr double idleShare = 0.1;
    constexpr double mostSeconds = 120;
    std::vector<std::pair<double, Pixels>> screens{{0, samplePixels()}};
    QElapsedTimer clock;
    clock.start();
    const auto now = [&] { return static_cast<double>(clock.nsecsElapsed()) * 1e-9; };
    act();
    double quietSince = now();
    for (double spent = processorSeconds(); now() < quietSince + quietSeconds;) {
        QThread::msleep(pollMilliseconds);
        if (Pixels pixels = samplePixels(); pixels != screens.back().second) {
            screens.emplace_back(now(), std::move(pixels));
        }
        if (processorSeconds() > spent + idleShare * quietSeconds) {
            spent = processorSeconds();
            quietSince = now();
        }
        if (now() > mostSeconds) {
            throw std::runtime_error(m_program.program().toStdString() + " did not come to rest");
        }
    }
    const Pixels& last = screens.back().second;
    // A clock or a message in a status line is a few samples.
    const std::size_t allowed = differences(screens.front().second, last) / 50 + 10;
    return std::ranges::find_if(screens,
                                [&](const auto& screen) { return differences(screen.second, last) <= allowed; })
        ->first;
}

} // namespace brushwalk::test
