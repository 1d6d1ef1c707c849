#include "runtime/audio/BuiltInSounds.h"

#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <utility>

namespace brushwalk {
namespace {

constexpr int synthRate = 32000;
constexpr double fullTurn = 2 * std::numbers::pi;

double sine(double cycles)
{
    return std::sin(fullTurn * cycles);
}

/// An envelope that rises within milliseconds from `time` 0, so that it does not click, and falls to 1/e in `decay`.
double struck(double time, double decay)
{
    return time < 0 ? 0 : std::min(time / 0.004, 1.0) * std::exp(-time / decay);
}

double bell(double time, double hertz, double decay)
{
    return struck(time, decay) * sine(hertz * time) + 0.3 * struck(time, decay / 2) * sine(2 * hertz * time) +
           0.12 * struck(time, decay / 4) * sine(3.01 * hertz * time);
}

/// A sine whose pitch glides from `first` towards `last`, most of the way within `glide` seconds.
double glissando(double time, double first, double last, double glide)
{
    return sine(last * time + (first - last) * glide * (1 - std::exp(-std::max(time, 0.0) / glide)));
}

/// White noise through a state-variable band-pass filter, a sample for each call.
class BandNoise {
public:
    explicit BandNoise(unsigned seed) : m_random(seed) {}

    double operator()(double hertz, double damping = 1)
    {
        const double step = 2 * sine(hertz / synthRate / 2);
        m_low += step * m_band;
        m_band += step * (2 * chance() - 1 - m_low - damping * m_band);
        // A higher band is wider, and would be louder.
        return m_band * std::sqrt(damping / step);
    }
    /// From 0 to 1.
    double chance() { return static_cast<double>(m_random()) / std::minstd_rand::max(); }

private:
    std::minstd_rand m_random;
    double m_low = 0;
    double m_band = 0;
};

/// Of the time in seconds. It is asked for each sample in turn.
using Waveform = std::function<double(double)>;

std::vector<double> sampled(double seconds, const Waveform& waveform)
{
    std::vector<double> samples(static_cast<std::size_t>(seconds * synthRate));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = waveform(static_cast<double>(index) / synthRate);
    }
    return samples;
}

Sound normalized(const std::vector<double>& samples, double peak)
{
    const auto [lowest, highest] = std::ranges::minmax(samples);
    const double scale = 32767 * peak / std::max(highest, -lowest);
    Sound sound{.rate = synthRate};
    std::ranges::transform(samples, std::back_inserter(sound.samples),
                           [&](double sample) { return static_cast<std::int16_t>(sample * scale); });
    return sound;
}

Sound oneShot(double seconds, double peak, const Waveform& waveform)
{
    constexpr double release = 0.03;
    return normalized(
        sampled(seconds, [&](double time) { return waveform(time) * std::min((seconds - time) / release, 1.0); }),
        peak);
}

/// The start is cross-faded with what would follow the end. Tones must have whole periods in `seconds`.
Sound seamless(double seconds, double peak, const Waveform& waveform)
{
    std::vector<double> samples = sampled(seconds + 0.1, waveform);
    const auto length = static_cast<std::size_t>(seconds * synthRate);
    for (std::size_t index = 0; length + index < samples.size(); ++index) {
        const double share = static_cast<double>(index) / static_cast<double>(samples.size() - length);
        samples[index] = std::lerp(samples[length + index], samples[index], share);
    }
    samples.resize(length);
    return normalized(samples, peak);
}

/// Bells, one after another. Pitches are semitones above the C of 523 Hz.
Sound arpeggio(std::initializer_list<int> pitches, double gap, double decay, double peak)
{
    return oneShot(gap * static_cast<double>(pitches.size()) + 4 * decay, peak, [&](double time) {
        double sum = 0;
        for (const int pitch : pitches) {
            sum += bell(time, 523.25 * std::exp2(pitch / 12.0), decay);
            time -= gap;
        }
        return sum;
    });
}

/// Short events that begin at random, so many a second: bubbles or crackles.
class Patter {
public:
    explicit Patter(double perSecond) : m_chance(perSecond / synthRate) {}

    void advance(BandNoise& noise)
    {
        age += 1.0 / synthRate;
        if (age > 0.04 && noise.chance() < m_chance) {
            age = 0;
            size = noise.chance();
        }
    }
    double bubble() const { return struck(age, 0.012) * glissando(age, 400 + 700 * size, 900 + 1100 * size, 0.03); }

    /// Of the latest, in seconds.
    double age = 1;
    /// From 0 to 1.
    double size = 0;

private:
    double m_chance;
};

} // namespace

Sound synthesize(BuiltInSound sound)
{
    using enum BuiltInSound;
    BandNoise low(1);
    BandNoise high(77777);
    Patter patter(sound == Fire ? 12 : 30);
    switch (sound) {
    case Hum:
        return seamless(2, 0.3, [&](double t) {
            return sine(60 * t) + 0.7 * sine(120 * t) + 0.2 * sine(120.5 * t) + 0.3 * sine(240 * t) + 0.1 * low(400);
        });
    case Wind:
        return seamless(8, 0.45, [&](double t) {
            const double gust = 0.6 * sine(t / 8) + 0.4 * sine(3 * t / 8 + 0.2);
            return (1 + 0.5 * gust) * (low(220 + 60 * gust) + 0.6 * high(620 + 220 * gust, 0.15));
        });
    case Water:
        return seamless(5, 0.35, [&](double t) {
            patter.advance(low);
            return patter.bubble() + 0.3 * low(900 + 150 * sine(0.6 * t)) + 0.12 * high(3000);
        });
    case Fire:
        return seamless(5, 0.5, [&](double t) {
            patter.advance(low);
            return (0.5 + 0.1 * sine(1.4 * t)) * low(130) +
                   high(2600) * (0.04 + 4 * patter.size * struck(patter.age, 0.004));
        });
    case Chime:
        return arpeggio({7, 12}, 0.25, 0.5, 0.45);
    case Door:
        return seamless(1, 0.45, [&](double t) {
            return (1 + 0.3 * sine(13 * t)) * low(190, 0.6) + 0.3 * high(900) + 0.4 * sine(70 * t);
        });
    case Lift:
        return seamless(1, 0.25, [&](double t) {
            return sine(55 * t) + 0.6 * sine(110 * t) + (0.3 + 0.1 * sine(6 * t)) * sine(220 * t) + 0.4 * low(320);
        });
    case Step:
        return oneShot(0.16, 0.25, [&](double t) {
            return struck(t, 0.022) * (low(330) + 1.2 * glissando(t, 150, 80, 0.02)) +
                   0.3 * struck(t - 0.035, 0.02) * high(1700);
        });
    case Landing:
        return oneShot(0.3, 0.5, [&](double t) {
            return struck(t, 0.06) * (0.7 * low(240) + 1.6 * glissando(t, 130, 55, 0.03)) +
                   0.4 * struck(t, 0.025) * high(1300);
        });
    case Splash:
        return oneShot(0.7, 0.45, [&](double t) {
            patter.advance(low);
            return struck(t, 0.07) * low(500) + struck(t - 0.02, 0.13) * high(2600 - 1800 * t) +
                   struck(t, 0.3) * patter.bubble();
        });
    case Thud:
        return oneShot(0.45, 0.6, [&](double t) {
            return struck(t, 0.09) * (glissando(t, 120, 60, 0.03) + 0.4 * low(200)) + 0.15 * bell(t, 310, 0.05);
        });
    case Click:
        return oneShot(0.12, 0.4, [&](double t) {
            return struck(t, 0.006) * high(2400) + bell(t, 620, 0.012) + 0.6 * bell(t - 0.05, 440, 0.012);
        });
    case Pickup:
        return arpeggio({11, 16}, 0.07, 0.12, 0.4);
    case Checkpoint:
        return arpeggio({0, 7, 12}, 0.1, 0.25, 0.4);
    case Locked:
        return oneShot(0.35, 0.45, [&](double t) {
            return bell(t, 196, 0.04) + bell(t - 0.13, 147, 0.06) +
                   0.5 * (struck(t, 0.01) + struck(t - 0.13, 0.01)) * high(1500);
        });
    case Goal:
        return arpeggio({0, 4, 7, 12, 16}, 0.11, 0.35, 0.5);
    case Death:
        return oneShot(0.9, 0.55, [&](double t) {
            return struck(t, 0.25) * (glissando(t, 330, 60, 0.25) + 0.5 * glissando(t, 466, 85, 0.25) + 0.3 * low(260));
        });
    case Teleport:
        return oneShot(0.7, 0.4, [&](double t) {
            return struck(t, 0.2) *
                   ((1 + 0.5 * sine(22 * t)) * glissando(t, 200, 1500, 0.3) + 0.5 * high(500 + 3500 * t, 0.3));
        });
    }
    std::unreachable();
}

} // namespace brushwalk
