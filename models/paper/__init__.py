"""The networks of Hooda and Kosseim (2017) and Liang, Zhao and Webber (2020). They need torch."""
