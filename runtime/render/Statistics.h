#pragma once

#include <QImage>
#include <QStringList>

#include <optional>

namespace brushwalk {

/// What frames and ticks have cost of late.
class Statistics {
public:
    void noteFrame(double seconds, int drawCalls);
    void noteTick(double seconds, int sweeps);
    void forgetTicks();

    /// Alternating names and figures: the means since the last call, or the previous ones if nothing has been noted.
    QStringList take();

private:
    class Mean {
    public:
        void add(double value);
        /// Empty until there has been a value.
        std::optional<double> take();

    private:
        double m_sum = 0;
        int m_count = 0;
        std::optional<double> m_latest;
    };

    Mean m_frame;
    Mean m_tick;
    Mean m_sweeps;
    int m_drawCalls = 0;
};

/// What `Statistics::take` gives, as a small table.
QImage paintStatistics(const QStringList& cells, double devicePixelRatio);

} // namespace brushwalk
