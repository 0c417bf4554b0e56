"""A stand-in for Discord on loopback, to run a bot as a real process that can be killed and weighed.

    async with StandIn() as discord:
        (table,) = discord.world.add_guild(channels=1)
        async with discord.running("bot", "serve", folder=folder) as bot:
            exchange = await discord.slash(User(1, "Ann"), table, "check", dc="10").answered()
            print(exchange.text, exchange.seconds, bot.resident_bytes())

Nothing is imported here: the launcher runs inside the process being weighed.
"""
