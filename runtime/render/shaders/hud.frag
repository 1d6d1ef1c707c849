#version 330 core

in vec2 imagePoint;

uniform sampler2D hudImage;
uniform sampler2D statisticsImage;

out vec4 fragment;

void main()
{
#ifdef STATISTICS
    fragment = texture(statisticsImage, imagePoint);
#else
    fragment = texture(hudImage, imagePoint);
#endif
}
