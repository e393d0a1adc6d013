"""Who is acting, and what they may see, change and keep."""
