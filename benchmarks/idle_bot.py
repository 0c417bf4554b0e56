"""The baseline: a discord.py bot whose /check does nothing but reply."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def check(interaction: discord.Interaction, dc: str | None = None, bonus: int = 0) -> None:
    await interaction.response.send_message("Success")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
